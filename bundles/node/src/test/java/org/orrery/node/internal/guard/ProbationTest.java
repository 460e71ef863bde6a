package org.orrery.node.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;

public class ProbationTest {
    private long nowNanos;
    private final Probation probation = new Probation(() -> nowNanos);

    /** How long a fault now sets it aside. */
    private Duration term() {
        long beganNanos = nowNanos;
        probation.begin("it threw");
        probation.begin("it threw in another call");
        assertThat(probation.cause()).hasValue("it threw");
        while (probation.cause().isPresent()) {
            nowNanos += Duration.ofSeconds(1).toNanos();
        }
        return Duration.ofNanos(nowNanos - beganNanos);
    }

    @Test
    public void eachRelapseDoublesTheTermUpToALimitAndAGoodSpellClearsTheRecord() {
        List<Long> seconds =
                Stream.generate(this::term).limit(11).map(Duration::toSeconds).toList();
        assertThat(seconds).startsWith(10L, 20L, 40L).endsWith(3600L, 3600L);
        assertThat(probation.lastCause()).isPresent();
        nowNanos += Probation.LONGEST_TERM.toNanos();
        assertThat(probation.lastCause()).isEmpty();
        assertThat(term()).isEqualTo(Probation.FIRST_TERM);
    }
}
