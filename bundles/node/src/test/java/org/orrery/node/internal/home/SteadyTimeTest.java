package org.orrery.node.internal.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.Test;

public class SteadyTimeTest {
    @Test
    public void itNeverGoesBackAndTakesALeapForAPause() {
        long day = Duration.ofDays(1).toNanos();
        SteadyTime time = new SteadyTime(100, Duration.ofNanos(50));

        assertThat(LongStream.of(110, 110 - day, 115 - day, day, day + 1).map(time::at).toArray())
                .containsExactly(110, 110, 115, 165, 166);
    }
}
