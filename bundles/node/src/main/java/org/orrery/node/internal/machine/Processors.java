package org.orrery.node.internal.machine;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One reading of the processors that the node may run on.
 *
 * @param allowed by the numbers that a process's own files give them
 * @param busyTicks since the machine started, with the time that a hypervisor gave to others
 * @param runQueue the threads that want any of the machine's processors, the reader's among them
 * @param shareOfMachine the part of the machine's processors that these are
 */
record Processors(BitSet allowed, int count, long busyTicks, long runQueue, double shareOfMachine) {
    // Columns of a processor's line in /proc/stat. Those after the last repeat a part of the first.
    private static final int IDLE = 4;
    private static final int WAITING_FOR_DISK = 5;
    private static final int STOLEN = 8;

    /** Whether {@code /proc/stat} is LXCFS's, which has lines only for a container's processors. */
    static boolean areOfContainer(Kernel kernel) {
        return kernel.text("proc/self/mounts").contains(" /proc/stat fuse.lxcfs ");
    }

    static Processors read(Kernel kernel, boolean areOfContainer) {
        BitSet affinity = affinity(kernel);
        String stat = kernel.text("proc/stat");
        Map<Integer, Long> ticks = new HashMap<>();
        stat.lines()
                .filter(line -> line.startsWith("cpu") && !line.startsWith("cpu "))
                .map(line -> line.substring("cpu".length()).split(" ", -1))
                .forEach(columns -> ticks.put(Integer.parseInt(columns[0]), busyTicks(columns)));
        int online = ticks.size();
        BitSet allowed = new BitSet();
        if (areOfContainer && !affinity.stream().allMatch(ticks::containsKey)) {
            // With --enable-cfs it numbers them from 0, while processes keep the machine's numbers.
            allowed.or(affinity);
        } else {
            ticks.keySet().removeIf(processor -> !affinity.isEmpty() && !affinity.get(processor));
            ticks.keySet().forEach(allowed::set);
        }
        int count = Math.max(1, Math.min(online, allowed.cardinality()));
        return new Processors(
                allowed,
                count,
                ticks.values().stream().mapToLong(Long::longValue).sum(),
                Kernel.whole(Kernel.after("procs_running", stat)).orElse(0),
                (double) count / Math.max(1, online));
    }

    /** Whether their ticks can be compared with those of another reading. */
    boolean areThoseOf(Processors other) {
        return allowed.equals(other.allowed) && count == other.count;
    }

    private static long busyTicks(String[] columns) {
        return IntStream.rangeClosed(1, STOLEN)
                .filter(column -> column != IDLE && column != WAITING_FOR_DISK)
                .mapToLong(column -> Long.parseLong(columns[column]))
                .sum();
    }

    /** A list such as {@code 0-3,8}, which takes account of the cpuset too. */
    private static BitSet affinity(Kernel kernel) {
        BitSet affinity = new BitSet();
        for (String range :
                Kernel.after("Cpus_allowed_list:", kernel.text("proc/self/status"))
                        .split(",", -1)) {
            if (!range.isEmpty()) {
                String[] ends = range.split("-", 2);
                affinity.set(
                        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
            }
        }
        return affinity;
    }
}
