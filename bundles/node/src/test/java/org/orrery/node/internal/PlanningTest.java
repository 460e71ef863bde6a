package org.orrery.node.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.Test;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.Plugins;

/** What the mapper hears of a call, whatever the scheduler does in it. */
public class PlanningTest {
    private static final Plan FIRST = Plan.EMPTY;
    private static final Plan BETTER = new Plan(List.of(), true, List.of(), Map.of());
    private static final Snapshot SNAPSHOT =
            new Snapshot(
                    new Network(List.of(), List.of()),
                    1,
                    List.of(),
                    List.of(),
                    Plan.EMPTY,
                    Snapshot.Estimates.NONE,
                    0);

    private final List<MapperEvent> events = new CopyOnWriteArrayList<>();

    private void ask(int worthSeconds, Scheduler scheduler) {
        Plugins plugins = new Plugins();
        plugins.schedulers.add("tried", new Plugin<>("tried", 0, () -> scheduler));
        try (Planning planning =
                new Planning("n1", plugins.schedulers, new Estimators(plugins), events::add)) {
            planning.plan(
                    new MapperEffect.RequestPlan(
                            "tried", SNAPSHOT, null, Duration.ofSeconds(worthSeconds)),
                    Duration.ofSeconds(2));
        }
    }

    @Test
    public void withNoBudgetTheLastProposalIsTheAnswer() {
        ask(0, (snapshot, budget, proposals) -> List.of(FIRST, BETTER).forEach(proposals));
        assertThat(events).containsExactly(new MapperEvent.PlanProposed(SNAPSHOT, BETTER));
    }

    @Test
    public void withOneTheFirstIsToldBeforeTheSearchGoesOn() {
        ask(
                5,
                (snapshot, budget, proposals) -> {
                    assertThat(budget.time()).hasSeconds(2);
                    proposals.accept(FIRST);
                    assertThat(events).hasSize(1);
                    proposals.accept(BETTER);
                });
        assertThat(events)
                .containsExactly(
                        new MapperEvent.PlanProposed(SNAPSHOT, FIRST),
                        new MapperEvent.PlanRefined("tried", SNAPSHOT, BETTER));
    }

    @Test
    public void aSearchThatFindsNothingSaysThatItIsOver() {
        ask(1, (snapshot, budget, proposals) -> proposals.accept(FIRST));

        assertThat(events)
                .containsExactly(
                        new MapperEvent.PlanProposed(SNAPSHOT, FIRST),
                        new MapperEvent.PlanRefined("tried", SNAPSHOT, null));
    }

    @Test
    public void aFaultAfterTheAnswerIsNoSecondAnswer() {
        ask(
                1,
                (snapshot, budget, proposals) -> {
                    proposals.accept(FIRST);
                    throw new IllegalStateException();
                });
        assertThat(events)
                .hasExactlyElementsOfTypes(
                        MapperEvent.PlanProposed.class, MapperEvent.RefiningFailed.class);
    }

    @Test
    public void aBudgetThatCannotBeGetsAnAnswer() {
        ask(-1, (snapshot, budget, proposals) -> proposals.accept(FIRST));

        assertThat(events).hasExactlyElementsOfTypes(MapperEvent.PlanningFailed.class);
    }

    @Test
    public void silenceAndNullAreAnswersToo() {
        ask(1, (snapshot, budget, proposals) -> {});
        ask(1, (snapshot, budget, proposals) -> proposals.accept(null));
        assertThat(events)
                .hasExactlyElementsOfTypes(
                        MapperEvent.PlanningFailed.class, MapperEvent.PlanningFailed.class);
    }
}
