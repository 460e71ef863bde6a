package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;

import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Haul;
import org.orrery.simulator.world.Programs.Behaviour;

/** What users are told of when and where things happened, beside what really did. */
public class AccountsTest extends Scenario {
    private List<String> told(String after) {
        return cluster.events(after).events().stream().map(EventLog.Event::text).toList();
    }

    private String lastEvent() {
        List<EventLog.Event> events = cluster.events("").events();
        return events.get(events.size() - 1).id();
    }

    private void crash(String node, boolean begins) {
        cluster.strike(Weather.Kind.CRASH, List.of(node), List.of(), begins);
    }

    @Test
    public void anAttemptHasItsStartItsTransfersAndItsPlaceInThePlan() {
        boot(
                new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1000))),
                (task, node, attempt) -> Behaviour.guessed(task, node, 5000));

        run(job(task("a", 10).on("n1"), task("b", 20, "a").on("n2"), task("c", 20, "a").on("n1")));

        TaskView.AttemptView attempt = view("job", "b").history().get(0);
        assertThat(attempt.startSeconds()).isCloseTo(15, within(0.1));
        assertThat(attempt.hauls())
                .extracting(Haul::from, Haul::bytes)
                .containsExactly(tuple("n1", 5000L));
        assertThat(attempt.hauls().get(0).startSeconds()).isCloseTo(10, within(0.1));
        assertThat(attempt.hauls().get(0).finishSeconds()).isCloseTo(15, within(0.1));
        assertThat(view("job", "b").inputs()).containsExactly("a");
        assertThat(view("job", "c").history().get(0).hauls()).isEmpty();
        assertThat(view("job", "c").planned().nodes()).containsExactly("n1");
        assertThat(view("job", "c").planned().finishSeconds()).isCloseTo(30, within(0.1));
    }

    @Test
    public void aLossIsToldWithTheReMapThatItLeadsTo() {
        boot(nodes(2));
        cluster.submit("job", job(tasks(2, 100)));
        pass(40);
        String before = lastEvent();

        crash("n2", true);
        pass(20);
        crash("n2", false);
        finish("job");

        assertThat(told(before))
                .containsExactly(
                        "n2 was lost",
                        "heft moved 1 task of job from n2 to n1",
                        "n2 is back, and takes work",
                        "heft moved 1 task of job from n1 to n2",
                        "job is done");
        TaskView.AttemptView lost =
                view("job").tasks().stream()
                        .filter(task -> task.attempts() == 2)
                        .findAny()
                        .orElseThrow()
                        .history()
                        .get(0);
        assertThat(lost.seconds()).isBetween(40.0, 50.0);
    }

    @Test
    public void aNewMapperKnowsWhenEarlierAttemptsStarted() {
        boot(nodes(3));
        cluster.submit("job", job(task("a", 10).on("n3"), task("b", 100, "a").on("n3")));
        pass(30);
        String before = lastEvent();

        crash("n1", true);
        finish("job");

        assertThat(view("job", "b").history().get(0).startSeconds()).isCloseTo(10, within(0.1));
        assertThat(told(before))
                .containsExactly(
                        "n2 became the mapper in place of n1",
                        "n1 was lost",
                        "job is running",
                        "job is done");
    }

    @Test
    public void aStreamOfJobsPushesNoLossOutOfTheLog() {
        boot(nodes(2));
        crash("n2", true);
        for (int job = 0; job < 120; job++) {
            cluster.submit("j" + job, job(task("a", 1)));
            finish("j" + job);
        }

        assertThat(told("")).contains("n2 was lost", "j119 is done").doesNotContain("j0 is done");
        assertThat(cluster.events("").counts())
                .containsEntry(EventLog.Kind.JOB, 360L)
                .containsEntry(EventLog.Kind.LOSS, 1L);
    }
}
