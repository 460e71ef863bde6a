package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import org.junit.Test;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/** Inputs that a task can go on without. */
public class WaitTest extends Scenario {
    @Test
    public void aLateInputIsLeftOutAndItsTaskStopped() {
        boot(nodes(3));

        JobView done =
                run(
                        job(
                                task("a", 2).on("n1"),
                                task("b", 5).on("n2"),
                                task("late", 500).on("n3"),
                                task("fuse", 1).waitsFor(30, "a", "b", "late")));

        assertThat(done.state()).isEqualTo(JobState.DONE);
        assertThat(only("fuse").start() - only("a").finish()).isBetween(30.0, 30.5);
        assertThat(only("fuse").read()).containsOnlyKeys("a", "b");
        assertThat(view("job", "fuse").without()).containsExactly("late");
        assertThat(view("job", "late").state()).isEqualTo(TaskView.State.SKIPPED);
        assertThat(only("late").finish()).isLessThan(only("fuse").finish());
    }

    @Test
    public void nothingIsWaitedForOnceAllAreThere() {
        boot(nodes(2));

        JobView done = run(job(task("a", 2), task("b", 5), task("fuse", 1).waitsFor(30, "a", "b")));

        assertThat(done.seconds()).isCloseTo(6, within(0.1));
        assertThat(view("job", "fuse").without()).isEmpty();
    }

    @Test
    public void anInputThatHasFailedIsNotWaitedFor() {
        boot(
                nodes(2),
                (task, node, attempt) ->
                        new Programs.Behaviour(1, task.id().equals("bad") ? 1 : 0, 0));

        JobView done =
                run(job(task("a", 1), task("bad", 1), task("fuse", 1).waitsFor(30, "a", "bad")));

        assertThat(done.state()).isEqualTo(JobState.DONE);
        assertThat(done.seconds()).isLessThan(3);
        assertThat(view("job", "fuse").without()).containsExactly("bad");
    }

    @Test
    public void anInputWhoseOnlyNodeIsGoneIsLeftOutAndTheWaitIsExplained() {
        boot(nodes(2));
        cluster.submit(
                "job",
                job(
                        task("a", 2).on("n1"),
                        task("gone", 5).on("n2"),
                        task("fuse", 1).waitsFor(30, "a", "gone")));
        pass(1);
        cluster.node("n2").crash();
        pass(15);

        assertThat(view("job", "fuse").reason()).isEqualTo("waits for gone, for at most 20 s more");
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(view("job", "fuse").without()).containsExactly("gone");
    }

    @Test
    public void aJobFailsWithoutWaitingForWhatItsFailedTaskWentWithout() {
        boot(
                nodes(2),
                (task, node, attempt) ->
                        new Programs.Behaviour(
                                2, task.id().equals("fuse") && attempt == 1 ? 1 : 0, 0));
        cluster.submit(
                "job",
                job(
                        task("a", 2).on("n1"),
                        task("gone", 2).on("n2"),
                        task("fuse", 2).waitsFor(30, "a", "gone")));
        pass(1);
        cluster.node("n2").crash();
        assertThat(finish("job").state()).isEqualTo(JobState.FAILED);

        cluster.node("n2").boot();
        cluster.retry("job", 0);
        pass(60);

        assertThat(view("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("fuse").get(1).read()).containsOnlyKeys("a", "gone");
    }

    @Test
    public void aJobFailsWithoutWaitingForALateInputOfASkippedTask() {
        boot(
                nodes(2),
                (task, node, attempt) ->
                        new Programs.Behaviour(2, task.id().equals("bad") ? 1 : 0, 0));
        cluster.submit(
                "job",
                job(
                        task("bad", 2).on("n1"),
                        task("gone", 2).on("n2"),
                        task("fuse", 2, "bad").waitsFor(30, "gone")));
        pass(1);
        cluster.node("n2").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.FAILED);
        assertThat(view("job", "gone").reason()).isEqualTo("nothing waits for it any more");
    }

    @Test
    public void aTaskIsSkippedIfAllOfItsInputsFail() {
        boot(nodes(2), (task, node, attempt) -> new Programs.Behaviour(1, 1, 0));

        assertThat(
                        run(job(task("a", 1), task("b", 1), task("fuse", 1).waitsFor(30, "a", "b")))
                                .state())
                .isEqualTo(JobState.FAILED);
        assertThat(trials("fuse")).isEmpty();
    }
}
