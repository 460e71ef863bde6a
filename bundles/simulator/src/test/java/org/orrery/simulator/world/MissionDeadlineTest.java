package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import org.junit.Test;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.mission.Buffer;

/** What {@code gang-deadline} makes of runs that it can see only one at a time. */
public class MissionDeadlineTest extends MissionScenario {
    @Test
    public void aLowTaskWaitsForTheRoomOfOneHigherRunButNotOfAStream() {
        assertThat(modeBeside(1)).as("the wide mode").isEqualTo(1);
        assertThat(modeBeside(50)).as("the narrow mode").isZero();
    }

    @Test
    public void aRunMakesHasteForThoseThatAreDueBehindIt() {
        boot("gang-deadline", nodes(1), Programs.AS_GUESSED);
        new Draft()
                .application("a", task("a", 10))
                .on("go")
                .priority(Priority.HIGH)
                .deadline(35)
                .startOn(cluster);
        cluster.submit("job", Sketch.job(task("low", 20)));
        pass(1);
        cluster.missions().trigger(Draft.NAME, "go");
        pass(1);
        assertThat(trials("a")).isEmpty();

        cluster.missions().trigger(Draft.NAME, "go");
        pass(60);

        MissionView.ApplicationView application = application("a");
        assertThat(application.runs()).isEqualTo(2);
        assertThat(application.missedDeadlines()).isZero();
    }

    /**
     * The mode of a low job that comes during the second of some runs of two nodes in three, or
     * during the only one.
     */
    private int modeBeside(int runs) {
        boot("gang-deadline", nodes(3), Programs.AS_GUESSED);
        new Draft()
                .watch("raw", 100, Buffer.WhenFull.WAIT, "n1")
                .application("a", task("a", 1).mode(2, 0, 5))
                .reads("raw", 1)
                .startOn(cluster);
        pass(1);
        put("n1", 1, runs);
        pass(runs > 1 ? 7 : 2);

        cluster.submit(
                "job", Sketch.job(Priority.LOW, task("low", 1).mode(1, 0, 50).mode(2, 0, 25)));
        pass(10);

        return trials("low").get(0).mode();
    }
}
