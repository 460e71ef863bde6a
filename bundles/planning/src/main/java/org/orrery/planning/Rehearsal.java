package org.orrery.planning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;

/**
 * The whole schedule of one job on idle nodes. A scheduler that places only what can start now is
 * asked again as each task ends, with every guess coming true.
 */
public final class Rehearsal {
    private final Snapshot first;
    private final OpenJob job;
    private final Problem problem;
    private final Schedule schedule;
    private final Set<String> waiting;
    private final Map<String, Long> outputBytes = new HashMap<>();
    private final List<Placement> started = new ArrayList<>();

    private Rehearsal(Snapshot first) {
        this.first = first;
        job = first.jobs().get(0);
        problem = new Problem(first);
        schedule = new Schedule(problem);
        waiting = new HashSet<>(job.waiting());
        job.definition()
                .tasks()
                .forEach(
                        task ->
                                task.inputs()
                                        .forEach(
                                                input ->
                                                        outputBytes.merge(
                                                                input.from(),
                                                                input.bytes(),
                                                                Math::max)));
    }

    /**
     * The schedule, which leaves out what the scheduler never places. A faulty proposal is returned
     * as it is.
     */
    public static Plan of(Job job, Network network, Function<Snapshot, Plan> scheduler) {
        Snapshot first = Snapshot.of(job, network);
        Plan plan = scheduler.apply(first);
        return plan.isImmediate() ? new Rehearsal(first).rollForward(plan, scheduler) : plan;
    }

    private Plan rollForward(Plan opening, Function<Snapshot, Plan> scheduler) {
        Plan plan = opening;
        double now = 0;
        while (start(plan, now)) {
            double before = now;
            OptionalDouble next =
                    started.stream()
                            .mapToDouble(Placement::finish)
                            .filter(finish -> finish > before)
                            .min();
            if (next.isEmpty() || waiting.isEmpty()) {
                return schedule.toPlan();
            }
            now = next.getAsDouble();
            plan = scheduler.apply(snapshot(now));
        }
        return plan;
    }

    /** Says whether all of the plan could be carried out. */
    private boolean start(Plan plan, double now) {
        for (Placement placement : plan.placements()) {
            Vertex vertex = problem.vertex(placement.task());
            Slot slot =
                    vertex == null
                                    || !waiting.remove(vertex.id().task())
                                    || !schedule.canPlace(vertex)
                            ? null
                            : schedule.earliestOn(
                                    vertex,
                                    placement.mode(),
                                    schedule.slotOf(placement).nodes(),
                                    now + placement.start());
            if (slot == null) {
                return false;
            }
            schedule.place(slot);
            started.add(
                    new Placement(
                            placement.task(),
                            placement.mode(),
                            placement.members(),
                            now,
                            slot.finish()));
        }
        return true;
    }

    private Snapshot snapshot(double now) {
        List<Snapshot.Running> running = new ArrayList<>();
        Map<String, OpenJob.Stored> outputs = new HashMap<>();
        for (Placement each : started) {
            String task = each.task().task();
            if (each.finish() > now) {
                double elapsed = now - each.start();
                running.add(
                        new Snapshot.Running(
                                task,
                                each.task(),
                                each.mode(),
                                each.members(),
                                elapsed,
                                each.finish() - now,
                                elapsed,
                                false));
            } else {
                outputs.put(
                        task,
                        new OpenJob.Stored(
                                new Content(Digest.NONE, outputBytes.getOrDefault(task, 0L)),
                                List.of(each.node()),
                                now - each.finish()));
            }
        }
        OpenJob open =
                new OpenJob(
                        job.id(),
                        job.definition(),
                        now,
                        null,
                        waiting,
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        outputs,
                        Map.of());
        return new Snapshot(
                first.network(),
                first.assumedBytesPerSecond(),
                List.of(open),
                running,
                Plan.EMPTY,
                first.estimates(),
                first.seed());
    }
}
