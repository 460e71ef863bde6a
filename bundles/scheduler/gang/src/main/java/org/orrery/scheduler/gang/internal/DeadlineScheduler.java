package org.orrery.scheduler.gang.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.orrery.api.PluginName;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;
import org.osgi.service.component.annotations.Component;

/**
 * Gang scheduling that looks at the clock. Within a priority, the task with least time to spare
 * goes first. A task waits for a faster mode when that ends sooner. It preempts lower ones only if
 * it would otherwise miss its job's deadline, and then those that lose least.
 */
@Component
@PluginName("gang-deadline")
public final class DeadlineScheduler implements Scheduler {
    /**
     * What is kept in hand when a deadline rests on a wait: if that overruns, the victims still
     * need their grace.
     */
    private static final double MARGIN_SECONDS = 3;

    /** A smaller gain is within the noise of any estimate. */
    private static final double LEAST_GAIN_SECONDS = 0.25;

    /** What stopping and starting a task again costs, even if it has just saved its work. */
    private static final double RESTART_SECONDS = 1;

    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Deployment round = new Deployment(snapshot);
        Problem problem = round.problem();
        double[] paths = problem.pathsToEnd(problem::meanSeconds);
        ToDoubleFunction<Vertex> latestStart =
                vertex -> problem.job(vertex).secondsLeft() - paths[vertex.index()];
        proposals.accept(
                round.run(
                        Turns.byPriority(problem),
                        Comparator.comparingDouble(latestStart)
                                .thenComparing(Turns.lastToFinishLoses(problem)),
                        vertex ->
                                deploy(
                                        round,
                                        vertex,
                                        latestStart.applyAsDouble(vertex)
                                                + problem.meanSeconds(vertex))));
    }

    private static void deploy(Deployment round, Vertex vertex, double latestFinish) {
        Slot unaided = soonest(round, vertex).orElse(null);
        if (unaided == null) {
            return;
        }
        boolean startsNow = round.now(vertex).equals(Optional.of(unaided));
        List<TaskId> lower =
                unaided.finish() + (startsNow ? 0 : MARGIN_SECONDS) <= latestFinish
                        ? List.of()
                        : round.below(vertex);
        Slot aided =
                lower.isEmpty()
                        ? unaided
                        : round.without(lower, () -> soonest(round, vertex)).orElse(unaided);
        if (aided.finish() <= unaided.finish() - LEAST_GAIN_SECONDS) {
            hasten(
                    round,
                    vertex,
                    aided,
                    Math.max(
                            aided.finish(),
                            Math.min(latestFinish, unaided.finish()) - MARGIN_SECONDS));
        } else if (startsNow) {
            round.start(unaided);
        } else {
            round.queue(
                    unaided,
                    round.now(vertex).isPresent()
                            ? "could start now, but ends sooner if it waits for room"
                            : "waits for room");
        }
    }

    /** A deadline that cannot be met any more is missed by as little as can be. */
    private static void hasten(Deployment round, Vertex vertex, Slot aided, double finishBy) {
        Supplier<Optional<Slot>> aim =
                () ->
                        round.now(vertex)
                                .filter(slot -> slot.finish() <= finishBy + LEAST_GAIN_SECONDS);
        if (round.without(round.below(vertex), aim).isPresent()) {
            round.preemptFor(vertex, victim -> RESTART_SECONDS + Victims.waste(victim), aim);
        } else {
            round.queue(aided, "waits for tasks that it may not preempt, to meet its deadline");
        }
    }

    /**
     * Starting now is preferred unless waiting clearly gains, and the room that it waits for will
     * really be its own.
     */
    private static Optional<Slot> soonest(Deployment round, Vertex vertex) {
        Optional<Slot> patient = round.soonest(vertex);
        return patient.flatMap(
                        later ->
                                round.now(vertex)
                                        .filter(
                                                now ->
                                                        now.finish()
                                                                        <= later.finish()
                                                                                + LEAST_GAIN_SECONDS
                                                                || round.isHeldByStream(later)))
                .or(() -> patient);
    }
}
