package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.Test;

public class IdleMeterTest {
    private final IdleMeter meter = new IdleMeter();

    @Test
    public void thereIsNoFigureUntilTimeHasBeenCounted() {
        assertThat(meter.idleAfter(new Survey("a", 0, 0))).isEmpty();
        assertThat(idle("a", 3_000, 1_000)).isEqualTo(0.67);
        assertThat(idle("a", 3_000, 1_000)).isEqualTo(0.67);
    }

    @Test
    public void newTrafficShowsHoweverLongTheChannelWasQuiet() {
        double idle = idle("a", 9_000_000, 0);
        for (long second = 1; second <= 30; second++) {
            idle = idle("a", 9_000_000 + 1_000 * second, 600 * second);
        }

        assertThat(idle).isBetween(0.4, 0.42);
    }

    @Test
    public void noiseLeavesTheFigureAlone() {
        Random random = new Random(1);
        long busyMillis = 295;
        double first = idle("a", 1_000, busyMillis);
        for (long second = 2; second < 200; second++) {
            busyMillis += 265 + random.nextInt(61);
            assertThat(idle("a", 1_000 * second, busyMillis)).isEqualTo(first);
        }
    }

    @Test
    public void countersThatStartAgainAreTakenAsAWhole() {
        idle("a", 900_000, 9_000);

        assertThat(idle("a", 60_000, 45_000)).isEqualTo(0.25);
        assertThat(idle("a", 100_000, 10_000)).isEqualTo(0.9);
        assertThat(idle("b", 200_000, 100_000)).isEqualTo(0.5);
    }

    @Test
    public void countersThatAreClearedAtEachReadingAreFollowed() {
        Random random = new Random(2);
        double idle = idle("a", 1_000, 0);
        for (int second = 0; second < 60; second++) {
            idle = idle("a", 990 + random.nextInt(21), 480 + random.nextInt(41));
        }

        assertThat(idle).isBetween(0.47, 0.53);
    }

    @Test
    public void aFullChannelKeepsALittleRoom() {
        assertThat(idle("a", 1_000, 1_001)).isEqualTo(0.01);
    }

    private double idle(String channel, long activeMillis, long busyMillis) {
        return meter.idleAfter(new Survey(channel, activeMillis, busyMillis)).orElseThrow();
    }
}
