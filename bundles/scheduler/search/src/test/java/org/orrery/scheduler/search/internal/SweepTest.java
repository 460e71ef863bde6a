package org.orrery.scheduler.search.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.SplittableRandom;
import org.junit.Test;
import org.orrery.kit.Samples;
import org.orrery.planning.Heft;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;

public class SweepTest {
    private static final int SEEDS = 100;

    private static Schedule first(int seed) {
        Random random = new Random(seed);
        return Heft.schedule(
                new Problem(
                        Problems.begun(
                                Samples.network(random), Problems.oneSlotTasks(random, 40))));
    }

    @Test
    public void withNoHeatALayoutNeverGetsLonger() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Schedule first = first(seed);
            Lanes lanes = Lanes.of(first, new Goal(first)).orElseThrow();
            SplittableRandom random = new SplittableRandom(seed);
            Layout layout = new Sketch(lanes, random).draw(5);
            Frontier frontier = new Frontier(lanes, layout);
            Sweep sweep = new Sweep(frontier, random);
            for (int trip = 0; trip < 20; trip++) {
                sweep.pass(0);
                sweep.pass(0);
                assertThat(frontier.toLayout().length())
                        .as("seed %d", seed)
                        .isLessThan(layout.length() + 1e-9);
                layout = frontier.toLayout();
            }
        }
    }

    @Test
    public void atAnyHeatItsTimesAreThoseOfASoundPlan() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Schedule first = first(seed);
            Lanes lanes = Lanes.of(first, new Goal(first)).orElseThrow();
            Frontier frontier = new Frontier(lanes, lanes.layout(first));
            Sweep sweep = new Sweep(frontier, new SplittableRandom(seed));
            for (int pass = 0; pass < 10; pass++) {
                sweep.pass(seed);
            }
            Layout layout = frontier.toLayout();
            assertThat(frontier.reach).as("seed %d", seed).startsWith(layout.finish);
            Schedule schedule = lanes.schedule(layout);
            assertThat(PlanCheck.fault(first.problem(), schedule.toPlan())).isEmpty();
            for (int task = 0; task < lanes.tasks; task++) {
                assertThat(schedule.slots().get(task).finish())
                        .as("seed %d", seed)
                        .isLessThan(layout.finish[task] + 1e-6);
            }
        }
    }
}
