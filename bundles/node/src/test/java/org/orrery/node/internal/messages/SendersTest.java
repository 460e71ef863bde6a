package org.orrery.node.internal.messages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.Envelope;
import org.orrery.node.internal.messages.Senders.Verdict;

public class SendersTest {
    private static final String TOPIC = "report/n4";

    private final Senders senders =
            new Senders(
                    Charter.standard(List.of("n1")),
                    "n1",
                    new Envelope(1, 1, 0, 0, 1, new byte[0]),
                    0);
    private int serial;

    private static long nanos(double seconds) {
        return (long) (seconds * 1e9);
    }

    private Verdict hear(
            String topic, int site, int life, double bornAtSeconds, double nowSeconds) {
        return senders.hear(
                topic,
                new Envelope(
                        site, life, ++serial, (int) (nowSeconds - bornAtSeconds), 1, new byte[0]),
                nanos(nowSeconds));
    }

    @Test
    public void onlyAMessageLaterThanTheLastOfItsTopicIsFresh() {
        IntFunction<Verdict> report =
                number -> senders.hear(TOPIC, new Envelope(4, 4, number, 0, 1, new byte[0]), 0);

        assertThat(
                        IntStream.of(
                                        Integer.MAX_VALUE,
                                        Integer.MAX_VALUE,
                                        Integer.MAX_VALUE - 1,
                                        Integer.MIN_VALUE)
                                .mapToObj(report))
                .containsExactly(Verdict.FRESH, Verdict.REPEATED, Verdict.STALE, Verdict.FRESH);
    }

    @Test
    public void aRestartCountsAtOnceAndOutdatesTheOldWill() {
        hear(TOPIC, 4, 40, 0, 10);
        serial = 0;

        assertThat(hear(TOPIC, 4, 41, 10, 10.1)).isEqualTo(Verdict.FRESH);
        assertThat(senders.isOfHolder("n4", new Envelope(4, 40, 0, 0, 1, new byte[0]))).isFalse();
    }

    @Test
    public void aRebootCountsAfterASilenceAndIsNoTwin() {
        hear(TOPIC, 4, 40, 0, 10);

        for (double now = 11; now < 14.5; now++) {
            assertThat(hear(TOPIC, 5, 50, 11, now)).isEqualTo(Verdict.CONTESTED);
            assertThat(senders.twins(nanos(now))).isEmpty();
        }
        assertThat(hear(TOPIC, 5, 50, 11, 14.5)).isEqualTo(Verdict.FRESH);
    }

    @Test
    public void ofTwoThatSpeakSideBySideTheYoungerIsTheTwinWhicheverWasHeardFirst() {
        for (double now = 100; now < 104; now++) {
            assertThat(hear(TOPIC, 4, 40, 0, now)).isEqualTo(Verdict.FRESH);
            assertThat(hear(TOPIC, 5, 50, 90, now)).isEqualTo(Verdict.CONTESTED);
            hear("report/n5", 6, 60, 90, now);
            hear("report/n5", 7, 70, 0, now);
        }

        assertThat(senders.twins(nanos(104))).isEqualTo(Map.of("n4", 5, "n5", 6));
        assertThat(senders.twins(nanos(110))).isEmpty();
    }

    @Test
    public void aNodeFindsOutThatItIsItselfTheTwin() {
        for (double now = 1; now < 5; now++) {
            assertThat(hear("beacon/n1", 1, 1, 0, now)).isEqualTo(Verdict.REPEATED);
            assertThat(hear("beacon/n1", 9, 90, -100, now)).isEqualTo(Verdict.CONTESTED);
        }

        assertThat(senders.twins(nanos(5))).isEqualTo(Map.of("n1", 1));
    }
}
