package org.orrery.node.internal.machine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Figures;
import org.orrery.api.model.Load;

/**
 * Measures the work on the node's cores that is not its own: Tactical Jupiter's Node Load
 * Estimator. Not thread-safe.
 *
 * <p>The kernel's totals say how much CPU time went to others. The processes that can be seen say
 * how many threads wanted it.
 */
public final class LoadGauge {
    /** While others take less of a core than this, and no task runs, no process is looked at. */
    private static final double QUIET_CORES = 0.2;

    /**
     * Less than this is put down to interrupts and rounding, and not to threads that are out of
     * sight.
     */
    private static final double LEAST_UNSEEN_CORES = 0.25;

    /** The node's upkeep is the median of this many readings, which a burst does not move. */
    private static final int UPKEEP_READINGS = 15;

    /** More of a core than this is a boot, or training that gives way to tasks, and not upkeep. */
    private static final double MAX_UPKEEP_SHARE = 0.1;

    private final Kernel kernel;
    private final Survey survey;
    private final boolean hasContainersProcessors;
    private long readAtNanos;
    private Processors processors;
    private final Deque<Double> upkeeps = new ArrayDeque<>();
    private long selfTicks;
    private long ownTicks;
    private boolean hadTasks = true;
    private boolean hasTasksApart;

    /** Starts to measure, for a node whose attempts have their folders in {@code attempts}. */
    public LoadGauge(Kernel kernel, Path attempts, long nowNanos) throws IOException {
        this.kernel = kernel;
        this.survey = new Survey(kernel, attempts);
        this.hasContainersProcessors = Processors.areOfContainer(kernel);
        readAtNanos = nowNanos;
        Stat self = self();
        selfTicks = self.ticks();
        processors = Processors.read(kernel, hasContainersProcessors);
        ownTicks =
                survey.look(self, processors.allowed(), ControlGroup.of(kernel, "proc/self", "cpu"))
                        .ownTicks();
    }

    /**
     * Equation 5, r<sub>b</sub> = r<sub>c</sub> − 1 − p r<sub>f</sub>: the combined run queue, less
     * the thread that reads it, less what is accounted for.
     */
    static double backgroundRunQueue(double combined, double foreground) {
        return Math.max(0, combined - 1 - foreground);
    }

    /** The mean load since the last reading. */
    public Reading read(boolean hasTasks, long nowNanos) throws IOException {
        double seconds = (nowNanos - readAtNanos) / 1e9;
        Processors before = processors;
        processors = Processors.read(kernel, hasContainersProcessors);
        readAtNanos = nowNanos;
        double busyTicks =
                processors.areThoseOf(before) ? processors.busyTicks() - before.busyTicks() : 0;
        Stat self = self();
        if (upkeeps.size() == UPKEEP_READINGS) {
            upkeeps.removeFirst();
        }
        upkeeps.addLast(cores((double) (self.ticks() - selfTicks), seconds));
        selfTicks = self.ticks();
        ControlGroup home = ControlGroup.of(kernel, "proc/self", "cpu");
        boolean isQuiet =
                !hasTasks
                        && !hadTasks
                        && cores(busyTicks - (self.familyTicks() - ownTicks), seconds)
                                < QUIET_CORES;
        hadTasks = hasTasks;
        Survey.Findings found =
                isQuiet
                        ? new Survey.Findings(self.familyTicks(), 0, List.of(), hasTasksApart)
                        : survey.look(self, processors.allowed(), home);
        hasTasksApart = found.hasTasksApart();
        double takenCores = cores(busyTicks - Math.max(0, found.ownTicks() - ownTicks), seconds);
        ownTicks = found.ownTicks();
        return reading(
                found,
                takenCores,
                seconds,
                home.quota().filter(quota -> quota.cores() < processors.count()));
    }

    private Reading reading(
            Survey.Findings found,
            double takenCores,
            double seconds,
            Optional<ControlGroup.Quota> quota) {
        // A thread's counts may reach back further than this period, so only their ratios are used.
        double seenSeconds = found.rivals().stream().mapToDouble(Survey.Rival::cpuSeconds).sum();
        double perSecond = seenSeconds > 0 ? Math.min(1 / seconds, takenCores / seenSeconds) : 0;
        Map<String, Double> queuesByGroup = new HashMap<>();
        double ungrouped = 0;
        double coresWithin = 0;
        double queueWithin = 0;
        for (Survey.Rival rival : found.rivals()) {
            double queue = rival.wantedSeconds() * perSecond;
            if (rival.group() == null) {
                ungrouped += queue;
            } else {
                queuesByGroup.merge(rival.group(), queue, Double::sum);
            }
            if (quota.filter(limit -> rival.folders().contains(limit.folder())).isPresent()) {
                coresWithin += rival.cpuSeconds() * perSecond;
                queueWithin += queue;
            }
        }
        ungrouped += unseenRunQueue(takenCores - seenSeconds * perSecond, found);
        double runQueue =
                ungrouped + queuesByGroup.values().stream().mapToDouble(Double::doubleValue).sum();
        double groups =
                ungrouped
                        + queuesByGroup.values().stream()
                                .mapToDouble(queue -> Math.min(1, queue))
                                .sum();
        Double threadsPerGroup =
                found.hasTasksApart() || !queuesByGroup.isEmpty()
                        ? Double.valueOf(
                                Figures.measured(
                                        "threadsPerGroup", groups > 0 ? runQueue / groups : 1))
                        : null;
        // Those outside a quota's group hinder it only once they have taken the cores that it may
        // not.
        double cores = quota.map(ControlGroup.Quota::cores).orElse((double) processors.count());
        double spare = processors.count() - cores;
        double utilisation = (coresWithin + Math.max(0, takenCores - coresWithin - spare)) / cores;
        return new Reading(
                new Cores(cores, upkeep(cores), threadsPerGroup),
                new Load(
                                Math.min(1, utilisation),
                                queueWithin + Math.max(0, runQueue - queueWithin - spare))
                        .rounded());
    }

    private double upkeep(double cores) {
        double median =
                upkeeps.stream().sorted().skip(upkeeps.size() / 2).findFirst().orElseThrow();
        return Figures.measured("upkeep", Math.min(median, MAX_UPKEEP_SHARE * Math.min(1, cores)));
    }

    /** Short-lived processes, and those of other containers, show only in the kernel's totals. */
    private double unseenRunQueue(double unseenCores, Survey.Findings found) {
        if (unseenCores < LEAST_UNSEEN_CORES) {
            return unseenCores;
        }
        return Math.max(
                unseenCores,
                backgroundRunQueue((double) processors.runQueue(), (double) found.seenWanting())
                        * processors.shareOfMachine());
    }

    private double cores(double ticks, double seconds) {
        return Math.max(0, Math.min(processors.count(), ticks / Kernel.TICKS_PER_SECOND / seconds));
    }

    private Stat self() throws IOException {
        return Stat.read(kernel, "proc/self")
                .orElseThrow(() -> new IOException("this system has no /proc/self/stat"));
    }

    /** The node's cores, and the load on them. */
    public record Reading(Cores cores, Load load) {}
}
