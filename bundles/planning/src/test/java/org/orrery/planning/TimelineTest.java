package org.orrery.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.model.Resources;

public class TimelineTest {
    private static Resources of(int slots, long memory) {
        return new Resources(slots, memory, Map.of());
    }

    @Test
    public void aTaskGoesIntoAGapOnlyIfItFits() {
        Timeline timeline = new Timeline(Resources.ONE_SLOT);
        timeline.book(0, 2, Resources.ONE_SLOT);
        timeline.book(5, 9, Resources.ONE_SLOT);

        assertThat(timeline.earliestStart(0, 3, Resources.ONE_SLOT)).isEqualTo(2);
        assertThat(timeline.earliestStart(2.5, 3, Resources.ONE_SLOT)).isEqualTo(9);
        assertThat(timeline.earliestStart(0, 1, of(2, 0))).isInfinite();
    }

    @Test
    public void devicesAreCounted() {
        Resources gpu = new Resources(1, 0, Map.of("gpu", 1));
        Timeline timeline = new Timeline(new Resources(4, 0, Map.of("gpu", 1)));
        timeline.book(0, 7, gpu);

        assertThat(timeline.earliestStart(0, 1, gpu)).isEqualTo(7);
        assertThat(timeline.earliestStart(0, 1, Resources.ONE_SLOT)).isZero();
    }

    @Test
    public void agreesWithATableOfEverySecond() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Timeline timeline = new Timeline(of(3, 10));
            Resources[] free = new Resources[400];
            Arrays.fill(free, of(3, 10));
            for (int task = 0; task < 40; task++) {
                Resources demand = of(1 + random.nextInt(3), random.nextInt(11));
                int ready = random.nextInt(60);
                int seconds = 1 + random.nextInt(8);
                int start =
                        IntStream.iterate(ready, at -> at + 1)
                                .filter(
                                        at ->
                                                IntStream.range(at, at + seconds)
                                                        .allMatch(
                                                                second ->
                                                                        free[second].covers(
                                                                                demand)))
                                .findFirst()
                                .orElseThrow();

                assertThat(timeline.earliestStart(ready, seconds, demand))
                        .as("seed %d", seed)
                        .isEqualTo(start);
                timeline.book(start, start + seconds, demand);
                IntStream.range(start, start + seconds)
                        .forEach(second -> free[second] = free[second].minus(demand));
            }
        }
    }

    @Test
    public void idleTimeReachesBackToTheLastBookingThatLeavesTooLittle() {
        Resources one = new Resources(1, 0, Map.of());
        Resources two = one.plus(one);
        Timeline node = new Timeline(two);
        node.book(1, 3, two);
        node.book(3, 5, one);
        node.book(8, 9, two);

        assertThat(node.idleBefore(8, two)).isEqualTo(3);
        assertThat(node.idleBefore(8, one)).isEqualTo(5);
        assertThat(node.idleBefore(7, one)).isEqualTo(4);
        assertThat(node.idleBefore(3, one)).isZero();
        assertThat(node.idleBefore(1, two)).isEqualTo(1);
        assertThat(node.idleBefore(0, two)).isZero();
    }
}
