package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.board;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.JobState;
import org.orrery.simulator.world.Programs.Behaviour;

public class CheckpointTest extends Scenario {
    private static Programs saving(long bytes) {
        return (task, node, attempt) ->
                new Behaviour(
                        task.modes().get(0).guessedSeconds(node),
                        0,
                        bytes,
                        Programs.Output.UNIQUE,
                        1);
    }

    private double lastRunSeconds(String task) {
        Trial last = trials(task).get(trials(task).size() - 1);
        return last.finish() - last.start();
    }

    @Test
    public void aCheckpointOutlivesItsNodeAndItsMapper() {
        boot(nodes(3), saving(0));
        cluster.submit("job", job(task("a", 100)));
        pass(60.5);
        assertThat(only("a").node()).isEqualTo(cluster.mapperIds().get(0));
        cluster.node("n1").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(lastRunSeconds("a")).isBetween(40.0, 41.01);
    }

    @Test
    public void checkpointsThatComeFasterThanALinkCarriesThemStillGetThrough() {
        boot(new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1e6))), saving(10_000_000));
        cluster.submit("job", job(task("a", 100)));
        pass(65);
        cluster.node(only("a").node()).crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(lastRunSeconds("a")).isBetween(35.0, 57.0);
    }

    @Test
    public void oldCheckpointsAreDeletedAsATaskGoesAndAllAtItsEnd() {
        boot(nodes(2), saving(0));
        cluster.submit("job", job(task("a", 1000)));
        pass(900);
        // The store spares what is a minute old or less.
        assertThat(cluster.node("n1").stored()).hasSizeLessThan(90);

        finish("job");
        pass(700);

        assertThat(cluster.node("n1").stored())
                .as("the definition, the result and the archive")
                .hasSize(3);
        assertThat(cluster.node("n2").stored()).hasSize(3);
    }

    @Test
    public void aCheckpointOfAnInputThatHasBeenMadeAgainIsNotUsed() {
        boot(nodes(3), saving(0));
        cluster.submit(
                "job", job(task("a", 0.5).on("n2", "n3"), task("b", 100, "a").on("n2", "n3")));
        pass(50);
        cluster.node(only("b").node()).crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("a")).hasSize(2);
        assertThat(lastRunSeconds("b")).isCloseTo(100, within(0.01));
    }

    @Test
    public void aGangResumesInAnotherMode() {
        boot(nodes(3), saving(0));
        cluster.submit("job", job(task("a", 0).mode(3, 0, 100).mode(2, 0, 200)));
        pass(50.5);
        cluster.node("n3").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(lastRunSeconds("a")).isLessThan(101);
    }

    @Test
    public void whatAnUpsetFpgaHadAHandInIsNotUsed() {
        boot(network(board("n1", 0), board("n2", 0)), saving(0));
        cluster.submit("job", job(task("a", 0).mode(0, 1, 100)));
        pass(50.5);
        cluster.node(only("a").node()).upset();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(lastRunSeconds("a")).isCloseTo(100, within(0.01));
    }

    @Test
    public void aTaskThatIsPreemptedOnASoundFpgaResumes() {
        boot("gang-preempt", network(board("n1", 0)), saving(0));
        cluster.submit("job", job(Priority.LOW, task("a", 0).mode(0, 1, 100)));
        pass(60);
        cluster.submit("urgent", job(Priority.HIGH, task("b", 1)));

        finish("job");

        assertThat(lastRunSeconds("a")).isCloseTo(40, within(0.01));
    }
}
