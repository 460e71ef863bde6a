package org.orrery.scheduler.gang.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.model.Priority;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Slot;
import org.orrery.planning.Underway;
import org.orrery.planning.Vertex;
import org.osgi.service.component.annotations.Component;

/**
 * The Dependable Multiprocessor's <i>Preemption</i> scheme: as {@code gang-priority}, but a task
 * displaces lower ones when that lets it start, or start in a faster mode.
 */
@Component
@PluginName("gang-preempt")
public final class PreemptScheduler implements Scheduler {
    /**
     * How many low victims go before one that is not, and how little a victim's waste counts beside
     * its number.
     */
    private static final double WEIGHT = 1e4;

    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Deployment round = new Deployment(snapshot);
        proposals.accept(
                round.run(
                        Turns.byPriority(round.problem()),
                        Turns.lastToFinishLoses(round.problem()),
                        vertex -> deploy(round, vertex)));
    }

    private static void deploy(Deployment round, Vertex vertex) {
        List<TaskId> lower = round.below(vertex);
        Slot best =
                lower.isEmpty() ? null : round.without(lower, () -> round.now(vertex)).orElse(null);
        Optional<Slot> free = round.now(vertex);
        if (best == null
                || free.filter(slot -> slot.mode() == best.mode() || slot.finish() <= best.finish())
                        .isPresent()) {
            round.startOrQueue(vertex);
            return;
        }
        double toBeat = free.map(Slot::finish).orElse(Double.POSITIVE_INFINITY);
        round.preemptFor(
                vertex,
                PreemptScheduler::cost,
                () ->
                        vertex.formations().stream()
                                .filter(each -> each.mode() == best.mode())
                                .flatMap(each -> round.now(vertex, each).stream())
                                .filter(slot -> slot.finish() < toBeat)
                                .findFirst());
    }

    /** The lowest, then the fewest, and then those that have least to lose. */
    private static double cost(Underway victim) {
        double waste = Victims.waste(victim);
        return (victim.job().definition().priority() == Priority.LOW ? 1 : WEIGHT)
                + waste / (1 + waste) / WEIGHT;
    }
}
