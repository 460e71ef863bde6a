package org.orrery.node.internal.machine;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the machine's processes, to tell the node's own from its rivals and to see how many of
 * those want a core. Not thread-safe.
 */
final class Survey {
    /** The threads of a process that has taken less than this since the last look are not read. */
    private static final long LEAST_TICKS = 2;

    /** Each step of niceness divides a thread's share by this. */
    private static final double NICE_STEP = 1.25;

    /** A process is busy if it has taken this much since the last look. */
    private static final long BUSY_TICKS = 25;

    /**
     * A command, or another node, that is busy at more looks in a row is a rival like any other.
     */
    private static final int BURST_LOOKS = 8;

    private final Kernel kernel;
    private final Path attempts;
    private Map<Long, Known> known = Map.of();

    /** A survey for a node whose attempts have their folders in {@code attempts}. */
    Survey(Kernel kernel, Path attempts) {
        this.kernel = kernel;
        this.attempts = attempts;
    }

    /** What has happened on some processors since the last look. */
    Findings look(Stat self, BitSet allowed, ControlGroup home) {
        Map<Long, Stat> stats = new HashMap<>();
        for (String name : kernel.names("proc")) {
            if (Character.isDigit(name.charAt(0))) {
                Stat.read(kernel, "proc/" + name).ifPresent(stat -> stats.put(stat.id(), stat));
            }
        }
        Map<Long, Known> now = new HashMap<>();
        List<Rival> rivals = new ArrayList<>();
        Sharing sharing =
                new Sharing(
                        home.shares(),
                        kernel.text("proc/sys/kernel/sched_autogroup_enabled").equals("1"));
        long ownTicks = 0;
        long seenWanting = 0;
        for (Stat stat : stats.values()) {
            Known process = identify(stat, self, stats, now);
            ownTicks += process.isOwn ? stat.familyTicks() : 0;
            boolean isActive = stat.wantsCore() || stat.ticks() - process.ticks >= LEAST_TICKS;
            process.busyLooks =
                    stat.ticks() - process.ticks >= BUSY_TICKS ? process.busyLooks + 1 : 0;
            if (isActive && stat.id() != self.id()) {
                List<Stat> threads = threads(stat);
                seenWanting += threads.stream().filter(Stat::wantsCore).count();
                if (!process.isOwn) {
                    rivals.addAll(process.rivals(stat, threads, allowed, sharing, self.nice()));
                }
            }
            process.ticks = stat.ticks();
        }
        known = now;
        return new Findings(ownTicks, seenWanting, rivals, sharing.isBySession(sharing.home));
    }

    /**
     * The node's own are its descendants, and those that work in its attempts' folders: a daemon
     * has left its parent, and a task may be older than the node's process.
     */
    private Known identify(Stat stat, Stat self, Map<Long, Stat> stats, Map<Long, Known> now) {
        Known process = now.getOrDefault(stat.id(), known.get(stat.id()));
        if (process != null && process.startTicks == stat.startTicks()) {
            now.put(stat.id(), process);
            return process;
        }
        process = new Known(stat.startTicks());
        // It goes in first, since the files are not of one instant and a reused pid could close a
        // circle.
        now.put(stat.id(), process);
        Stat parent = stats.get(stat.parent());
        process.isOwn =
                stat.id() == self.id()
                        || (parent != null && identify(parent, self, stats, now).isOwn)
                        || kernel.target("proc/" + stat.id() + "/cwd")
                                .filter(folder -> folder.startsWith(attempts))
                                .isPresent();
        return process;
    }

    private List<Stat> threads(Stat process) {
        String folder = "proc/" + process.id() + "/task";
        return process.threads() == 1
                ? List.of(process)
                : kernel.names(folder).stream()
                        .flatMap(id -> Stat.read(kernel, folder + "/" + id).stream())
                        .toList();
    }

    /**
     * What a look has found.
     *
     * @param ownTicks the CPU time of the node and of all that it has started
     * @param seenWanting the threads that want a core, but for those of the node's own process
     * @param hasTasksApart whether the kernel gives each task a share of its own
     */
    record Findings(long ownTicks, long seenWanting, List<Rival> rivals, boolean hasTasksApart) {}

    /**
     * A thread that has run on the node's processors since the last look.
     *
     * @param wantedSeconds its time on a core and waiting for one, less if it gives way to tasks,
     *     and none if it is about to pass
     * @param group names those with which it has one share of the cores, or is null if it has its
     *     own
     * @param folders those of its control group
     */
    record Rival(
            double cpuSeconds,
            double wantedSeconds,
            @Nullable String group,
            List<String> folders) {}

    /** How the kernel divides the cores between the node's tasks and others. */
    private record Sharing(List<String> home, boolean hasAutogroups) {
        boolean isBySession(List<String> shares) {
            return hasAutogroups && shares.isEmpty();
        }

        /** A rival competes as part of the highest group that the node is not in. */
        @Nullable String groupOf(List<String> shares, long session) {
            return shares.stream()
                    .filter(folder -> !home.contains(folder))
                    .findFirst()
                    .orElse(isBySession(shares) ? "session " + session : null);
        }
    }

    private record Times(long cpuNanos, long waitNanos) {
        static final Times NONE = new Times(0, 0);
    }

    /** What is remembered of a process from one look to the next. */
    private final class Known {
        final long startTicks;
        boolean isOwn;
        long ticks;
        long busyLooks;
        private Map<Long, Times> times = Map.of();

        Known(long startTicks) {
            this.startTicks = startTicks;
        }

        List<Rival> rivals(
                Stat process, List<Stat> threads, BitSet allowed, Sharing sharing, int ownNice) {
            ControlGroup place = ControlGroup.of(kernel, "proc/" + process.id(), "cpu");
            String group = sharing.groupOf(place.shares(), process.session());
            double belief = isPassingBurst(process) ? 0 : 1;
            Map<Long, Times> latest = new HashMap<>();
            List<Rival> rivals = new ArrayList<>();
            for (Stat thread : threads) {
                String[] nanos =
                        kernel.text("proc/" + process.id() + "/task/" + thread.id() + "/schedstat")
                                .split(" ", 3);
                if (nanos.length > 1) {
                    Times after = new Times(Long.parseLong(nanos[0]), Long.parseLong(nanos[1]));
                    Times before = times.getOrDefault(thread.id(), Times.NONE);
                    latest.put(thread.id(), after);
                    double cpuSeconds = (after.cpuNanos - before.cpuNanos) / 1e9;
                    double weight =
                            group == null
                                    ? Math.pow(NICE_STEP, Math.min(0, ownNice - thread.nice()))
                                    : 1;
                    if (cpuSeconds > 0 && allowed.get(thread.processor())) {
                        rivals.add(
                                new Rival(
                                        cpuSeconds,
                                        belief
                                                * weight
                                                * (cpuSeconds
                                                        + (after.waitNanos - before.waitNanos)
                                                                / 1e9),
                                        group,
                                        place.folders()));
                    }
                }
            }
            times = latest;
            return rivals;
        }

        /**
         * Submitting a job makes a command, and all nodes of a machine, busy for a few seconds.
         * That is just when the job is planned, and the plan must not take it for load to come.
         */
        private boolean isPassingBurst(Stat process) {
            String folder = "proc/" + process.id();
            return busyLooks <= BURST_LOOKS
                    && kernel.text(folder + "/comm").equals("java")
                    && kernel.text(folder + "/cmdline").contains("\0-Dorrery.");
        }
    }
}
