package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.node;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.simulator.world.Programs.Behaviour;

public class ExecutionTest extends Scenario {
    @Test
    public void aNodeThatIsCutOffWorksOnAndItsWorkCounts() {
        boot(nodes(2));
        cluster.submit(
                "job",
                job(task("a", 3).on("n2"), task("b", 3, "a").on("n2"), task("c", 3, "b").on("n2")));
        pass(0.5);
        cutOff("n2", true);
        pass(10);
        assertThat(only("c").finish()).isCloseTo(only("a").start() + 9, within(0.01));
        assertThat(member("n2").state()).isEqualTo(NodeView.State.LOST);

        cutOff("n2", false);
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials()).hasSize(3);
    }

    @Test
    public void anOutputPassesBetweenNodesWithoutWaitingForANewMap() {
        boot(nodes(2));
        JobView done =
                run(
                        job(
                                task("a", 0.01).on("n1"),
                                task("b", 0.01, "a").on("n2"),
                                task("c", 0.01, "b").on("n1")));

        assertThat(done.seconds()).isCloseTo(0.03, within(0.001));
    }

    @Test
    public void aFailureFailsOnlyWhatDependsOnIt() {
        boot(
                nodes(2),
                (task, node, attempt) -> new Behaviour(1, task.id().equals("bad") ? 3 : 0, 0));
        JobView ended =
                run(
                        job(
                                task("bad", 1).retries(2),
                                task("child", 1, "bad"),
                                task("grandchild", 1, "child"),
                                task("a", 1),
                                task("b", 1, "a")));

        assertThat(ended.state()).isEqualTo(JobState.FAILED);
        assertThat(view("job", "bad").attempts()).isEqualTo(3);
        assertThat(view("job", "bad").reason()).isEqualTo("exit status 3");
        assertThat(view("job", "grandchild").state()).isEqualTo(TaskView.State.SKIPPED);
        assertThat(view("job", "grandchild").reason()).isEqualTo("it depends on bad, which failed");
        assertThat(ended.results()).extracting(JobView.Result::task).containsExactly("b");
    }

    @Test
    public void aRetryFeedsItsSuccessor() {
        boot(
                nodes(2),
                (task, node, attempt) ->
                        new Behaviour(1, task.id().equals("a") && attempt == 1 ? 1 : 0, 0));

        assertThat(run(job(task("a", 1).retries(1).on("n1"), task("b", 1, "a").on("n2"))).state())
                .isEqualTo(JobState.DONE);
        assertThat(only("b").read().values()).containsExactly(trials("a").get(1).output().digest());
    }

    @Test
    public void aTimeoutIsAFailureOfTheTasksOwn() {
        boot(nodes(1));
        run(job(task("slow", 100).timeout(2.5).retries(1)));

        assertThat(view("job", "slow").reason()).isEqualTo("timed out after 2.5 s");
        assertThat(trials("slow"))
                .hasSize(2)
                .allSatisfy(
                        trial -> assertThat(trial.finish() - trial.start()).isBetween(3.0, 3.11));
    }

    @Test
    public void aCancelledTaskKeepsItsSlotUntilItIsGone() {
        boot(nodes(1));
        cluster.submit("doomed", job(task("a", 100), task("never", 1, "a")));
        cluster.submit("next", job(task("b", 1)));
        pass(1);
        cluster.cancel("doomed");
        pass(Processes.STOP_SECONDS / 2);
        assertThat(view("doomed", "a").state()).isEqualTo(TaskView.State.STOPPING);

        finish("next");
        assertThat(view("doomed").state()).isEqualTo(JobState.CANCELLED);
        assertThat(view("doomed").tasks())
                .extracting(TaskView::state)
                .containsOnly(TaskView.State.CANCELLED);
        assertThat(only("b").start()).isEqualTo(only("a").finish());
        assertThat(trials("never")).isEmpty();
    }

    @Test
    public void tasksThatWaitForALongTransferHoldASlotOnlyBriefly() {
        boot(
                new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1e6))),
                (task, node, attempt) -> new Behaviour(1, 0, 100_000_000));
        Sketch[] tasks = new Sketch[11];
        tasks[0] = task("big", 1).on("n1");
        for (int i = 1; i < tasks.length; i++) {
            tasks[i] = task("reader" + i, 1, "big").on("n2");
        }
        cluster.submit("first", job(tasks));
        pass(1.1);
        assertThat(view("first", "reader1").reason()).isEqualTo("fetching the output of big");
        cluster.submit("second", job(task("small", 200).on("n2")));

        double submitted = cluster.nowSeconds();
        finish("second");
        assertThat(only("small").finish() - submitted).isLessThan(2.2);
    }

    /** The filler is too long for the gap before the reader, on which all the rest waits. */
    private static Job withAGap() {
        return job(
                task("maker", 10).on("n1"),
                task("reader", 5, "maker").on("n2"),
                task("filler", 20).on("n2"),
                task("rest", 30, "reader").on("n1"));
    }

    @Test
    public void aSlotIsHeldThroughAGapThatThePlanHasLeft() {
        boot(nodes(2), Programs.AS_GUESSED);

        assertThat(run(withAGap()).seconds()).isCloseTo(45, within(0.01));
    }

    @Test
    public void aSlotIsHeldLittleLongerThanThePlannedGap() {
        boot(
                nodes(2),
                (task, node, attempt) -> new Behaviour(task.id().equals("maker") ? 600 : 1, 0, 0));
        double submitted = cluster.nowSeconds();
        cluster.submit("job", withAGap());
        pass(30);

        assertThat(only("filler").start() - submitted).isBetween(10.0, 12.0);
    }

    @Test
    public void aTaskWhosePredecessorOverrunsHoldsASlotOnlyOnce() {
        boot(
                nodes(2),
                (task, node, attempt) ->
                        new Behaviour(task.id().equals("slow") ? 600 : 0.01, 0, 0));
        cluster.submit(
                "first", job(task("slow", 0.001).on("n1"), task("reader", 1, "slow").on("n2")));
        cluster.submit("second", job(Sketch.tasks(100, 1000)));
        double submitted = cluster.nowSeconds();
        pass(30);
        assertThat(cluster.trials())
                .filteredOn(trial -> trial.node().equals("n2") && trial.start() < submitted + 1.7)
                .hasSizeGreaterThanOrEqualTo(50);
    }

    @Test
    public void narrowTasksFillTheGapBeforeAWideOneThatWaitsForAnOverrun() {
        boot(
                new Network(List.of(node("n1", 1, 2)), List.of()),
                (task, node, attempt) -> new Behaviour(task.id().equals("stuck") ? 600 : 1, 0, 0));
        cluster.submit("first", job(task("stuck", 1)));
        cluster.submit("second", job(task("wide", 1).slots(2)));
        cluster.submit("third", job(task("narrow", 5)));

        assertThat(finish("third").seconds()).isBetween(5.0, 7.0);
        assertThat(finish("second").state()).isEqualTo(JobState.DONE);
    }

    @Test
    public void narrowTasksDoNotStarveAnUrgentWideOne() {
        boot(new Network(List.of(node("n1", 1, 2)), List.of()));
        cluster.submit("stagger", job(task("long", 30)));
        cluster.submit("bulk", job(Priority.LOW, Sketch.tasks(20, 20)));
        pass(1);
        cluster.submit("urgent", job(Priority.HIGH, task("wide", 1).slots(2)));

        assertThat(finish("urgent").seconds()).isCloseTo(30, within(0.01));
    }

    @Test
    public void failuresDoNotCostAMapEach() {
        boot(nodes(2), (task, node, attempt) -> new Behaviour(0.01, 1, 0));

        assertThat(run(job(Sketch.tasks(500, 0.01))).state()).isEqualTo(JobState.FAILED);
        assertThat(cluster.radio().mapsPublished()).isLessThan(25);
    }

    @Test
    public void aCancelledTaskIsStoppingUntilItsNodeHasHeard() {
        boot(nodes(2));
        cluster.submit("job", job(task("a", 1).on("n1"), task("b", 100, "a").on("n2")));
        pass(0.5);
        cutOff("n2", true);
        cluster.cancel("job");
        pass(3);
        assertThat(view("job", "b").state()).isEqualTo(TaskView.State.STOPPING);

        pass(15);
        assertThat(view("job", "b").reason()).startsWith("n2 is lost, so the task may run on");

        cutOff("n2", false);
        pass(4);
        assertThat(view("job", "b").state()).isEqualTo(TaskView.State.CANCELLED);
        assertThat(view("job", "b").reason()).isNull();
    }

    @Test
    public void aLostNodesWorkIsDoneAgainWithWhatItAloneHeld() {
        boot(new Network(List.of(node("n1", 1, 1), node("n2", 2, 1)), List.of()));
        cluster.submit("job", job(task("a", 10), task("b", 10, "a")));
        pass(7);
        cluster.node("n2").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("a")).extracting(Trial::node).containsExactly("n2", "n1");
        assertThat(trials("b").get(1).read().values())
                .containsExactly(trials("a").get(1).output().digest());
        assertThat(view("job", "b").history().get(0).outcome().failure()).isEqualTo("n2 was lost");
    }

    @Test
    public void aRestartedNodeKeepsItsOutputsAndUsesNoRetry() {
        boot(nodes(2));
        cluster.submit("job", job(task("a", 1).on("n2"), task("b", 10, "a").on("n2")));
        pass(5);
        // What had not reached the disk would be kept only by chance.
        cluster.node("n2").disk.sync(only("a").output().digest());
        cluster.node("n2").disk.syncJournal();
        cluster.node("n2").crash();
        cluster.node("n2").boot();

        assertThat(finish("job").seconds()).isCloseTo(15, within(0.01));
        assertThat(trials("a")).hasSize(1);
        assertThat(view("job", "b").attempts()).isEqualTo(2);
    }
}
