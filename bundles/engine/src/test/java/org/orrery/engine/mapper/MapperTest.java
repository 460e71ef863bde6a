package org.orrery.engine.mapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Outcome;

/**
 * A mapper, with nodes that the test plays, and that lie. Honest ones are tested in the simulator.
 */
public class MapperTest {
    private static final Term TERM = new Term("n1", 1);
    private static final Charter CHARTER = Charter.standard(List.of("n1"));
    private static final Resources SLOT = new Resources(1, 0, Map.of());
    private static final Mode MODE =
            new Mode(
                    null,
                    1,
                    0,
                    null,
                    List.of("true"),
                    List.of(),
                    List.of(),
                    SLOT,
                    null,
                    Map.of(),
                    0);
    private static final Job JOB =
            new Job(
                    "j",
                    Priority.LOW,
                    null,
                    Map.of(),
                    List.of(
                            new Task(
                                    "t",
                                    null,
                                    List.of(),
                                    List.of(MODE),
                                    List.of(),
                                    Map.of(),
                                    0,
                                    null,
                                    false)),
                    Map.of());

    private final Mapper mapper =
            new Mapper(
                    new Office(TERM, null, Duration.ZERO),
                    CHARTER,
                    MapperSettings.STANDARD,
                    "heft",
                    0);
    private long serial;

    @Before
    public void gather() {
        step(new MapperEvent.ConnectionChanged(true), report("n1"), report("n4"), report("n5"));
        step(new MapperEvent.JobSubmitted("j", JOB, Digest.NONE));
        step(report("n5", attemptOn("n5", null)));
    }

    private void step(MapperEvent... events) {
        mapper.step(0, List.of(events));
    }

    private MapperEvent report(String node, Fact... facts) {
        return new MapperEvent.Received(
                new Report(
                        new Offer(
                                new Node(node, 1, SLOT, Set.of()),
                                List.of(),
                                1,
                                List.of(),
                                Map.of(),
                                false,
                                List.of()),
                        new Stamp(1, ++serial, 0),
                        0,
                        TERM,
                        null,
                        new Report.Work(
                                node.equals("n5") && facts.length > 0 ? Map.of("x", 0.0) : Map.of(),
                                Set.of(),
                                Map.of(),
                                List.of(),
                                Map.of(),
                                SLOT,
                                Map.of(),
                                Map.of()),
                        0,
                        0,
                        new Page(0, serial, true, List.of(facts)),
                        null));
    }

    private static Attempt attemptOn(String node, Outcome outcome) {
        return new Attempt(
                "x",
                new TaskId("j", "t"),
                0,
                1,
                0,
                List.of(new Member(node, SLOT)),
                0,
                Map.of(),
                null,
                null,
                List.of(),
                List.of(),
                0,
                0,
                0,
                outcome);
    }

    private ClusterView status() {
        return mapper.views().cluster(List.of(), List.of(), List.of(), 0);
    }

    @Test
    public void aWorkerCannotEndAnotherNodesAttempt() throws Refusal {
        step(report("n4", attemptOn("n4", Outcome.failed(Blame.TASK, "made up"))));

        TaskView task = ((Views.Lookup.Shown) mapper.views().find("j", 0)).job().tasks().get(0);
        assertThat(task.history())
                .singleElement()
                .satisfies(
                        attempt -> {
                            assertThat(attempt.where().node()).isEqualTo("n5");
                            assertThat(String.valueOf(attempt.outcome())).doesNotContain("made up");
                        });
    }

    @Test
    public void aReportThatMakesNoSenseCostsNoOtherEvent() {
        Holding nonsense =
                new Holding(new Asset("no lot", Asset.Kind.ITEMS, Digest.NONE), Holding.State.HELD);

        assertThatThrownBy(
                        () ->
                                step(
                                        report("n4", nonsense),
                                        new MapperEvent.SchedulerChosen("other")))
                .isInstanceOf(RuntimeException.class);

        assertThat(status().scheduler()).isEqualTo("other");
    }

    @Test
    public void aNodeThatIsShutOutIsNoMemberFromThatMoment() {
        step(new MapperEvent.CharterChanged(CHARTER.with(List.of("n1"), Set.of("n5"))));

        assertThat(status().nodes()).extracting(NodeView::id).containsExactly("n1", "n4");
    }
}
