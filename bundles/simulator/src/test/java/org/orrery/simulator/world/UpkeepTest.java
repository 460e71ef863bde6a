package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/** Retries, drains, disks and retention. */
public class UpkeepTest extends Scenario {
    private List<String> holders(String job) {
        return view(job).results().get(0).holders().stream().map(Peer::node).toList();
    }

    @Test
    public void aRetryRunsOnlyWhatHasNotSucceededEvenUnderAnotherMapper() {
        boot(
                nodes(3),
                (task, node, attempt) ->
                        new Programs.Behaviour(
                                1, task.id().equals("bad") && attempt == 1 ? 1 : 0, 0));
        JobView failed =
                run(
                        job(
                                task("a", 1).on("n3"),
                                task("bad", 1, "a"),
                                task("c", 1, "bad"),
                                task("other", 1)));
        assertThat(failed.state()).isEqualTo(JobState.FAILED);
        cluster.node("n1").crash();
        pass(10);

        cluster.retry("job", failed.round());
        cluster.retry("job", failed.round());
        cluster.advanceUntil(cluster::hasAnswered, LONG_ENOUGH);

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(view("job").round()).isEqualTo(1);
        assertThat(cluster.trials())
                .extracting(trial -> trial.task().task())
                .containsExactlyInAnyOrder("a", "other", "bad", "bad", "c");
    }

    @Test
    public void aDrainedMapperCanBeSwitchedOffAtNoCost() {
        boot(nodes(3));
        cluster.submit("old", job(task("result", 1).on("n1")));
        finish("old");
        cluster.submit(
                "job",
                job(task("a", 10).on("n1"), task("slow", 60).on("n2"), task("b", 1, "a", "slow")));
        pass(1);

        cluster.node("n1").setDraining(true);
        pass(1);
        assertThat(member("n1").running()).isEqualTo(1);
        cluster.advanceUntil(
                () -> member("n1").running() + member("n1").toHandOver() == 0, LONG_ENOUGH);
        assertThat(cluster.mapperIds()).containsExactly("n2");
        cluster.node("n1").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials()).hasSize(4);
        assertThat(holders("old")).containsExactly("n2", "n3");
    }

    @Test
    public void aFullDiskClosesItsNodeWithAReasonUntilThereIsRoom() {
        boot(nodes(2));
        cluster.node("n2").setDiskFull(true);
        cluster.submit("job", job(task("here", 1).on("n2"), task("anywhere", 1)));
        pass(10);

        assertThat(member("n2").closedBecause()).isEqualTo("its disk is full");
        assertThat(view("job", "here").reason()).contains("n2: its disk is full");
        assertThat(only("anywhere").node()).isEqualTo("n1");

        cluster.node("n2").setDiskFull(false);
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
    }

    @Test
    public void aTaskThatFillsADiskMovesToAnotherAndFailsOnlyIfNoneHasRoom() {
        boot(
                new Network(
                        List.of(
                                Sketch.node("n1", 9, 1),
                                Sketch.node("n2", 3, 1),
                                Sketch.node("n3", 1, 1)),
                        List.of()),
                (task, node, attempt) -> new Programs.Behaviour(1, 0, 1000));
        cluster.node("n1").disk.roomBytes = 999;
        cluster.node("n2").disk.roomBytes = 999;

        run(job(task("a", 9), task("pinned", 9).on("n1")));

        assertThat(trials("a")).extracting(Trial::node).endsWith("n3").doesNotHaveDuplicates();
        assertThat(view("job", "a").state()).isEqualTo(TaskView.State.DONE);
        assertThat(view("job", "pinned").reason()).contains("5 attempts", "could not be stored");
    }

    @Test
    public void aDamagedOutputIsMadeAgainWhenItIsTheOnlyCopy() {
        boot(nodes(2));
        cluster.submit(
                "job",
                job(
                        task("a", 1).on("n2"),
                        task("gate", 5, "a").on("n2"),
                        task("b", 1, "a", "gate").on("n2")));
        cluster.advanceUntil(() -> trials("a").stream().anyMatch(Trial::hasSucceeded), LONG_ENOUGH);
        cluster.node("n2").damage(only("a").output().digest());

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(only("b").read().get("a")).isEqualTo(trials("a").get(1).output().digest());
    }

    @Test
    public void aJobWhoseFilesAreAllDamagedSaysSoAndGoesOnOnceAnotherJobBringsThem() {
        boot(nodes(1));
        Content model = new Content(Digest.of(new byte[1]), 1000);
        cluster.submit(
                "job",
                job(task("a", 5), task("b", 1, "a").file("model"))
                        .withFiles(Map.of("model", model)));
        pass(1);
        cluster.node("n1").damage(model.digest());
        pass(20);
        assertThat(view("job").reason()).isEqualTo("no node in reach has the job's file model");

        cluster.submit("other", job(task("c", 1).file("model")).withFiles(Map.of("model", model)));

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
    }

    @Test
    public void aDoubtAboutTheStoreInterruptsNoTransfer() {
        boot(
                new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1000))),
                (task, node, attempt) ->
                        new Programs.Behaviour(1, 0, 10_000, Programs.Output.UNIQUE, 0));
        cluster.submit("job", job(task("a", 1).on("n1"), task("b", 1, "a").on("n2")));
        pass(8);
        cluster.node("n2").tell(new ExecutorEvent.StoreInDoubt());
        finish("job");

        assertThat(only("b").start() - only("a").finish()).isBetween(10.0, 10.5);
    }

    @Test
    public void aDamagedCopyIsFetchedAgain() {
        boot(nodes(2));
        cluster.submit(
                "job",
                job(
                        task("a", 1).on("n1"),
                        task("gate", 5, "a").on("n2"),
                        task("b", 1, "a", "gate").on("n2")));
        pass(3);
        cluster.node("n2").damage(only("a").output().digest());

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(only("b").read().get("a")).isEqualTo(only("a").output().digest());
    }

    @Test
    public void aResultIsCopiedAgainWhenOneOfItsNodesStaysAway() {
        boot(nodes(3));
        run(job(task("a", 1).on("n3")));
        assertThat(holders("job")).containsExactly("n1", "n3");

        cluster.node("n3").crash();
        pass(60);

        assertThat(holders("job")).containsExactly("n1", "n2");
    }

    @Test
    public void spentOutputsGoWithTheirJobsEndAndAllElseUnderTheRetentionRule() {
        boot(
                setup(nodes(2), Programs.AS_GUESSED)
                        .with(
                                new Tuning(
                                        new MapperSettings(
                                                Duration.ofSeconds(1), 1e8, 1, Duration.ofHours(1)),
                                        1,
                                        6))
                        .checked());
        run(job(task("a", 1), task("b", 1, "a")));
        pass(700);
        assertThat(cluster.node("n1").stored())
                .contains(only("b").output().digest())
                .doesNotContain(only("a").output().digest());

        cluster.node("n2").kill();
        cluster.submit("next", job(task("c", 1)));
        finish("next");
        pass(10);
        assertThatThrownBy(() -> cluster.job("job")).hasMessageContaining("retention rule");
        cluster.node("n2").boot();
        pass(60);
        assertThat(cluster.status().jobs()).extracting(JobSummary::id).containsExactly("next");
        assertThat(cluster.node("n2").stored()).doesNotContain(only("b").output().digest());

        pass(4300);
        assertThat(cluster.status().jobs()).isEmpty();
        assertThat(cluster.node("n1").stored()).isEmpty();
        assertThat(cluster.node("n2").stored()).isEmpty();
    }
}
