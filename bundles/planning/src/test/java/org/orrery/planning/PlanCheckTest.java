package org.orrery.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;

public class PlanCheckTest {
    private static final Network NETWORK =
            new Network(
                    List.of(
                            new Node("n1", 1, Resources.ONE_SLOT, Set.of("gpu")),
                            new Node("n2", 2, Resources.ONE_SLOT, Set.of())),
                    List.of(new Link("n1", "n2", 10)));
    private static final Job JOB =
            new Job(
                    "j",
                    Priority.MEDIUM,
                    null,
                    Map.of(),
                    List.of(
                            task("a", List.of("gpu")),
                            task("b", List.of(), new Input("a", null, 30)),
                            task("c", List.of())),
                    Map.of());
    private static final Placement A = place("a", "n1", 0, 4);

    private static Task task(String id, List<String> needs, Input... inputs) {
        Mode mode = new Mode(1, List.of(), List.of(), needs, Resources.ONE_SLOT, 4.0, Map.of());
        return new Task(
                id, null, List.of(inputs), List.of(mode), List.of(), Map.of(), 0, null, false);
    }

    private static Placement place(String task, String node, double start, double finish) {
        return new Placement(
                new TaskId("j", task),
                0,
                List.of(new Member(node, Resources.ONE_SLOT)),
                start,
                finish);
    }

    private static Optional<String> fault(Placement... placements) {
        return PlanCheck.fault(
                new Problem(Snapshot.of(JOB, NETWORK)), new Plan(List.of(placements)));
    }

    @Test
    public void aSoundPlanPassesEvenIfPartial() {
        assertThat(fault(A, place("b", "n2", 7, 9), place("c", "n2", 0, 2))).isEmpty();
        assertThat(fault(A)).isEmpty();
    }

    @Test
    public void eachFaultIsNamed() {
        assertThat(fault(place("x", "n1", 0, 4))).hasValue("j/x is not a waiting task");
        assertThat(fault(A, place("a", "n1", 4, 8))).hasValue("j/a is placed twice");
        assertThat(fault(place("b", "n1", 4, 8)))
                .hasValue("j/b is placed, but one of its predecessors is not");
        assertThat(fault(place("a", "n2", 0, 4))).hasValue("j/a cannot run on n2: no label 'gpu'");
        assertThat(fault(A, place("b", "n2", 6.9, 9)))
                .hasValue("j/b starts before its inputs can be on n2");
        assertThat(fault(place("a", "n1", 0, 3.9)))
                .hasValue("j/a is given less time than it takes on n1");
        assertThat(fault(A, place("c", "n1", 3.9, 8))).hasValue("j/c overbooks n1");
        assertThat(fault(place("a", "n1", Double.NaN, 4)))
                .hasValue("j/a has a time that is not a finite number");
        assertThat(fault(new Placement(A.task(), 1, A.members(), 0, 4)))
                .hasValue("j/a has no mode 1");
        assertThat(fault(new Placement(A.task(), 0, List.of(), 0, 4)))
                .hasValue("j/a must be placed on exactly one node");
        assertThat(
                        fault(
                                new Placement(
                                        A.task(),
                                        0,
                                        List.of(new Member("n1", Resources.NONE)),
                                        0,
                                        4)))
                .hasValue("j/a is not given the resources that it asks for");
    }

    @Test
    public void whatTheCheckCouldNotReadCannotBeBuilt() {
        assertThatThrownBy(() -> new Member("n1", null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> new Placement(null, 0, A.members(), 0, 4))
                .isInstanceOf(NullPointerException.class);
    }
}
