package org.orrery.engine.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.message.Offer;
import org.orrery.api.message.Report;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;

public class MembershipTest {
    private static final long SECOND = 1_000_000_000L;
    private static final MapperSettings SETTINGS =
            new MapperSettings(
                    Duration.ofSeconds(5), Duration.ofSeconds(15), Duration.ofSeconds(1), 1);

    private final Membership membership = new Membership();

    private static Report report(long boot, long serial) {
        Offer offer =
                new Offer(
                        new Node("n2", 1, Resources.ONE_SLOT, Set.of()),
                        "url",
                        0,
                        List.of(),
                        Map.of());
        return new Report(offer, boot, serial, null, List.of(), Map.of());
    }

    private List<String> tick(int fromSecond, int toSecond) {
        return IntStream.rangeClosed(fromSecond, toSecond)
                .boxed()
                .flatMap(second -> membership.age(second * SECOND, SETTINGS).stream())
                .toList();
    }

    @Test
    public void theFirstReportOfABootBeatsTheLastOfTheOneBefore() {
        assertThat(membership.hear(report(1, 900), 0)).isEqualTo(Membership.News.FRESH);
        assertThat(membership.hear(report(1, 899), 0)).isEqualTo(Membership.News.STALE);
        assertThat(membership.hear(report(2, 1), 0)).isEqualTo(Membership.News.RESTARTED);
        assertThat(membership.hear(report(1, 901), 0)).isEqualTo(Membership.News.STALE);
    }

    @Test
    public void aLostNodeMayReturnEvenWithAWipedDisk() {
        membership.hear(report(5, 1), 0);
        assertThat(tick(0, 14)).isEmpty();
        assertThat(tick(15, 30)).containsExactly("n2");

        assertThat(membership.hear(report(1, 1), 30 * SECOND)).isEqualTo(Membership.News.RESTARTED);
        assertThat(membership.live("n2")).isPresent();
    }

    @Test
    public void aMapperThatWasPausedListensForAFullPeriod() {
        membership.hear(report(1, 1), 0);
        tick(0, 1);

        assertThat(tick(3600, 3614)).isEmpty();
        assertThat(tick(3615, 3615)).containsExactly("n2");
    }
}
