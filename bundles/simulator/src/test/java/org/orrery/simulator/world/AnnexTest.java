package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.adapter.Annex;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Job;
import org.orrery.api.model.Resources;
import org.orrery.protocol.cluster.AnnexView;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/** Slots behind a queue, which n2 offers beside the one of its own. */
public class AnnexTest extends Scenario {
    private VirtualAnnex annex;

    @Test
    public void workOverflowsWhileTheHostKeepsItsOwnSlot() {
        bootWithQueueOf("heft", 2);

        assertThat(run(job(tasks(6, 100))).seconds()).isLessThan(105);

        assertThat(view("job").tasks())
                .extracting(TaskView::node)
                .containsExactlyInAnyOrder(
                        "n1", "n2", "annex@n2", "annex@n2", "annex@n2", "annex@n2");
    }

    @Test
    public void onceTheWaitIsLearntShortTasksStayLocalAndLongOnesDoNot() {
        for (String scheduler : SCHEDULERS.keySet()) {
            bootWithQueueOf(scheduler, 30);
            run("first", job(task("a", 1).needs("far")));
            assertThat(shown().queueSeconds()).isCloseTo(30, within(1.0));

            assertThat(run("short", job(tasks(6, 2))).tasks())
                    .as(scheduler)
                    .noneMatch(task -> task.node().equals("annex@n2"));
            assertThat(run("long", job(tasks(6, 200))).tasks())
                    .as(scheduler)
                    .filteredOn(task -> task.node().equals("annex@n2"))
                    .hasSize(4);
        }
    }

    @Test
    public void aLongWaitFadesSoThatTheAnnexIsTriedAgain() {
        bootWithQueueOf("heft", 125);
        run(job(task("a", 1).needs("far")));

        pass(1200);

        assertThat(shown().queueSeconds()).isCloseTo(5 + 120 / 4.0, within(1.0));
    }

    @Test
    public void aQueuedTaskSaysWhyItWaitsAndThatTimeIsNeitherRunTimeNorTimeout() {
        bootWithQueueOf("heft", 60);
        cluster.submit("job", job(task("a", 5).needs("far").timeout(10)));
        pass(30);

        assertThat(view("job", "a").state()).isEqualTo(TaskView.State.WAITING);
        assertThat(view("job", "a").reason())
                .isEqualTo("waits in the queue of annex@n2: others are ahead of it");
        assertThat(shown().queued()).isOne();
        assertThat(shown().queueSeconds()).isGreaterThan(25);

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        TaskView.AttemptView attempt = view("job", "a").history().get(0);
        assertThat(attempt.queuedSeconds()).isCloseTo(60, within(0.5));
        assertThat(attempt.seconds()).isCloseTo(5, within(0.5));
        assertThat(attempt.where().node()).isEqualTo("n2");
    }

    @Test
    public void aTimeoutCountsFromTheEndOfTheWait() {
        bootWithQueueOf("heft", 60);

        JobView job = run(job(task("a", 500).needs("far").timeout(10)));

        assertThat(failures("job", "a")).containsExactly("timed out after 10 s");
        assertThat(job.seconds()).isBetween(70.0, 73.0);
    }

    @Test
    public void whatIsStuckInTheQueueIsRacedOnIdleNodesAndTheWaitIsRemembered() {
        bootWithQueueOf("heft", 10_000);

        JobView job = run(job(tasks(6, 5)));

        assertThat(job.state()).isEqualTo(JobState.DONE);
        assertThat(job.seconds()).isLessThan(30);
        pass(3);
        assertThat(cluster.trials())
                .filteredOn(Trial::isInAnnex)
                .hasSize(4)
                .allMatch(trial -> Double.isFinite(trial.finish()));
        assertThat(shown().queueSeconds()).isGreaterThan(10);
    }

    @Test
    public void preemptionsUseNoRetryHoweverManyThereAre() {
        bootWithQueueOf("heft", 1);
        cluster.submit("job", job(task("a", 20).needs("far")));
        for (int count = 0; count < 7; count++) {
            pass(10);
            annex.evict(Blame.NOBODY);
        }

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("a")).hasSize(8);
    }

    @Test
    public void aRefusedTaskRunsElsewhereIfItCanAndFailsInThoseWordsIfNot() {
        bootWithQueueOf("heft", 1);
        annex.setRefusal("no such account");

        assertThat(run("anywhere", job(tasks(6, 100))).state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials())
                .filteredOn(Trial::isInAnnex)
                .extracting(Trial::task)
                .isNotEmpty()
                .doesNotHaveDuplicates();

        assertThat(run(job(task("a", 1).needs("far").retries(3))).state())
                .isEqualTo(JobState.FAILED);
        assertThat(view("job", "a").reason()).isEqualTo("no such account");
        only("a");
    }

    @Test
    public void aHostThatLosesPowerFindsItsAttemptsAgain() {
        bootWithQueueOf("heft", 20);
        cluster.submit(
                "job",
                job(
                        task("a", 100).needs("far"),
                        task("b", 10).needs("far"),
                        task("c", 10, "b").needs("far")));
        pass(10);
        cluster.node("n2").crash();
        pass(40);
        cluster.node("n2").boot();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        List.of("a", "b", "c").forEach(this::only);
    }

    @Test
    public void plansGoOnWhileAnAnnexThatHasAttemptsIsNotOffered() {
        bootWithQueueOf("heft", 1);
        cluster.submit("job", job(task("a", 50).needs("far"), task("b", 1, "a")));
        pass(10);
        annex.setInstalled(false);

        assertThat(run("other", job(tasks(6, 5))).tasks())
                .extracting(TaskView::node)
                .containsOnly("n1", "n2");
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        only("a");
    }

    @Test
    public void gangsReplicasAndADrainingHostsTasksDoNotGoThere() {
        bootWithQueueOf("heft", 1);
        cluster.submit(
                "job",
                job(task("gang", 1).mode(3, 0, 1), task("vote", 1).replicas(2).needs("far")));
        pass(10);
        cluster.node("n2").setDraining(true);
        pass(1);
        cluster.submit("late", job(task("a", 1).needs("far")));
        pass(10);

        assertThat(cluster.trials()).isEmpty();
        assertThat(view("job", "vote").reason())
                .contains("annex@n2: an annex takes no gang, replica or bitstream");
        assertThat(view("late", "a").reason())
                .contains("annex@n2: n2 takes no new work: it is draining");
    }

    private void bootWithQueueOf(String scheduler, double seconds) {
        boot(scheduler, nodes(2), Programs.AS_GUESSED);
        annex = cluster.node("n2").annex();
        annex.install(new Annex(new Resources(4, 0, Map.of()), Set.of("far"), 1, 0.5, null));
        annex.setWaitSeconds(seconds);
        pass(1);
    }

    private JobView run(String id, Job job) {
        cluster.submit(id, job);
        return finish(id);
    }

    private AnnexView shown() {
        return member("n2").annexes().get(0);
    }
}
