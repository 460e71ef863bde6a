package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.api.model.Priority.HIGH;
import static org.orrery.api.model.Priority.LOW;
import static org.orrery.api.model.Priority.MEDIUM;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.node;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.simulator.world.Programs.Behaviour;

/** The rules in which the gang schedulers differ. */
public class PriorityTest extends Scenario {
    /** Tasks whose ids start with "saver" commit a checkpoint each second. */
    private static final Programs SAVERS =
            (task, node, attempt) ->
                    new Behaviour(
                            task.modes().get(0).guessedSeconds(node),
                            0,
                            0,
                            Programs.Output.UNIQUE,
                            task.id().startsWith("saver") ? 1 : 0);

    /** A job of one task, which is named after it, a second after the last. */
    private void submit(String id, Priority priority, Double deadline, Sketch task) {
        cluster.submit(id, job(id.replaceAll("\\d", ""), priority, deadline, task));
        pass(1);
    }

    private void submit(String id, Priority priority, double seconds) {
        submit(id, priority, null, task(id, seconds));
    }

    private List<String> order() {
        pass(1000);
        return cluster.trials().stream()
                .filter(trial -> trial.rank() == 0)
                .map(trial -> trial.task().task())
                .toList();
    }

    private List<String> orderUnder(String scheduler) {
        boot(scheduler, nodes(1), SAVERS);
        submit("running", LOW, 10);
        submit("low", LOW, 1);
        submit("medium", MEDIUM, 1);
        submit("high", HIGH, 1);
        return order();
    }

    @Test
    public void theBaselineIsFirstInFirstOut() {
        assertThat(orderUnder("gang-olb")).containsExactly("running", "low", "medium", "high");
    }

    @Test
    public void priorityReordersTheQueueAndDisplacesNothing() {
        assertThat(orderUnder("gang-priority")).containsExactly("running", "high", "medium", "low");
        assertThat(orderUnder("gang-deadline")).containsExactly("running", "high", "medium", "low");
    }

    @Test
    public void preemptionDisplacesAtOnceAndUsesNoRetry() {
        boot("gang-preempt", nodes(1), SAVERS);
        submit("low", LOW, 10);
        submit("high", HIGH, 1);

        assertThat(order()).containsExactly("low", "high", "low");
        assertThat(view("high").seconds()).isCloseTo(Processes.STOP_SECONDS + 1, within(0.01));
        assertThat(view("low").state()).isEqualTo(JobState.DONE);
        assertThat(failures("low", "low")).containsExactly("preempted by high/high");
    }

    @Test
    public void equalsNeverPreempt() {
        for (String scheduler : List.of("gang-preempt", "gang-deadline")) {
            boot(scheduler, nodes(1), SAVERS);
            submit("first", HIGH, 10);
            submit("second", HIGH, 2.0, task("second", 1));

            assertThat(order()).as(scheduler).containsExactly("first", "second");
        }
    }

    @Test
    public void theApplicationThatFinishedLastLosesATie() {
        for (String scheduler : List.of("gang-priority", "gang-preempt")) {
            boot(scheduler, nodes(1), SAVERS);
            submit("b1", MEDIUM, 0.5);
            submit("a1", MEDIUM, 10);
            submit("a2", MEDIUM, 1);
            submit("a3", MEDIUM, 1);
            submit("b2", MEDIUM, 1);
            submit("b3", MEDIUM, 1);

            assertThat(order()).as(scheduler).containsExactly("b1", "a1", "b2", "a2", "b3", "a3");
        }
    }

    @Test
    public void aGangDoesNotLoseTiesForEver() {
        boot("gang-priority", nodes(2), SAVERS);
        submit("wide1", MEDIUM, null, task("first", 0).mode(2, 0, 0.5));
        for (int at = 0; at < 50; at++) {
            String id = "new" + at;
            cluster.after(
                    2 * at, () -> cluster.submit(id, job(id, MEDIUM, null, task("small", 5))));
        }
        pass(10);
        submit("wide2", MEDIUM, null, task("second", 0).mode(2, 0, 1));

        assertThat(finish("wide2").seconds()).isLessThan(70);
    }

    @Test
    public void nothingIsPreemptedUnlessThatMakesEnoughRoom() {
        boot("gang-preempt", nodes(2), SAVERS);
        submit("peer", HIGH, 20);
        submit("low", LOW, 10);
        submit("wide", HIGH, null, task("wide", 0).mode(2, 0, 1));

        assertThat(order()).containsExactly("peer", "low", "wide");
    }

    @Test
    public void theLowestGoFirstAndNoMoreThanAreNeeded() {
        boot("gang-preempt", nodes(4), SAVERS);
        submit("low", LOW, 50);
        submit("medium", MEDIUM, 50);
        submit("young", LOW, 50);
        submit("wide", HIGH, null, task("wide", 0).mode(2, 0, 1));
        assertThat(cluster.trials())
                .filteredOn(trial -> Double.isFinite(trial.finish()))
                .extracting(trial -> trial.task().task())
                .containsExactly("young");

        pass(2);
        submit("wider", HIGH, null, task("wider", 0).mode(3, 0, 1));
        assertThat(trials("wider")).hasSize(3);
        assertThat(only("medium").finish()).isInfinite();
    }

    @Test
    public void preemptionWinsAFasterModeAndTakesAWholeGang() {
        boot("gang-preempt", nodes(3), SAVERS);
        submit("low", LOW, null, task("low", 0).mode(2, 0, 100));
        submit("sar", HIGH, null, task("sar", 0).mode(1, 0, 600).mode(2, 0, 20));

        assertThat(finish("sar").seconds()).isCloseTo(20 + Processes.STOP_SECONDS, within(0.01));
        assertThat(finish("low").state()).isEqualTo(JobState.DONE);
        assertThat(failures("low", "low")).containsExactly("preempted by sar/sar");
    }

    @Test
    public void theVictimResumesFromItsLastCheckpointOnAnotherNode() {
        boot("gang-preempt", nodes(2), SAVERS);
        submit("saver", LOW, 100);
        pass(39.5);
        submit("high", HIGH, null, task("high", 500).on(only("saver").node()));

        assertThat(finish("saver").seconds()).isCloseTo(100 + Processes.STOP_SECONDS, within(0.01));
        assertThat(trials("saver")).extracting(Trial::node).containsExactly("n1", "n2");
        assertThat(view("saver", "saver").history())
                .extracting(TaskView.AttemptView::resumed)
                .containsExactly(false, true);
    }

    @Test
    public void theDeadlineSchedulerWaitsForAFasterModeOnlyIfThatEndsSooner() {
        for (double blocked : List.of(10.0, 1000.0)) {
            boot("gang-deadline", nodes(2), SAVERS);
            submit("other", LOW, blocked);
            submit("sar", HIGH, null, task("sar", 0).mode(1, 0, 600).mode(2, 0, 20));

            assertThat(finish("sar").seconds())
                    .isCloseTo(Math.min(600, blocked - 1 + 20), within(0.01));
            assertThat(trials("other")).hasSize(1);
        }
    }

    @Test
    public void theDeadlineSchedulerPreemptsOnlyWhenADeadlineNeedsIt() {
        for (double deadline : List.of(60.0, 25.0, 20.0)) {
            boot("gang-deadline", nodes(1), SAVERS);
            submit("low", LOW, 30);
            submit("sar", HIGH, deadline, task("sar", 20));

            assertThat(finish("sar").seconds())
                    .isCloseTo(deadline == 60 ? 49 : 20 + Processes.STOP_SECONDS, within(0.01));
        }
    }

    @Test
    public void aWaitThatOverrunsEndsInPreemptionWhileThereIsStillTime() {
        boot(
                "gang-deadline",
                nodes(1),
                (task, node, attempt) -> new Behaviour(task.id().equals("low") ? 500 : 20, 0, 0));
        submit("low", LOW, 10);
        submit("sar", HIGH, 60.0, task("sar", 20));

        assertThat(finish("sar").seconds()).isBetween(30.0, 60.0);
    }

    @Test
    public void aDeadlineCountsWhatComesAfterATask() {
        boot("gang-deadline", nodes(1), SAVERS);
        submit("low", LOW, 30);
        cluster.submit("job", job("chain", HIGH, 60.0, task("a", 5), task("b", 40, "a")));

        assertThat(finish("job").missedDeadline()).isFalse();
    }

    @Test
    public void itsVictimsAreThoseThatLoseLeast() {
        boot("gang-deadline", nodes(3), SAVERS);
        submit("old", LOW, 200);
        submit("saver", MEDIUM, 200);
        pass(50);
        submit("young", LOW, 200);
        pass(10);
        submit("sar", HIGH, 10.0, task("sar", 5));

        assertThat(cluster.trials())
                .filteredOn(trial -> Double.isFinite(trial.finish()))
                .extracting(trial -> trial.task().task())
                .containsExactly("saver");
    }

    @Test
    public void oneDearVictimGoesWhereTwoLesserOnesWouldLoseMore() {
        boot("gang-deadline", network(node("n1", 1, 2), node("n2", 1, 2)), SAVERS);
        submit("one", LOW, null, task("one", 200).on("n1"));
        submit("two", LOW, null, task("two", 200).on("n1"));
        pass(5);
        submit("both", LOW, null, task("both", 200).slots(2));
        pass(30);
        submit("sar", HIGH, 10.0, task("sar", 5).slots(2));

        assertThat(only("sar").node()).isEqualTo("n2");
    }
}
