package org.orrery.node.internal.machine;

import java.util.BitSet;

/**
 * One reading of the processors that the node may run on.
 *
 * @param busyTicks since the machine started, with the time that a hypervisor gave to others
 * @param runQueue the threads that want any of the machine's processors, the reader's among them
 * @param shareOfMachine the part of the machine's processors that these are
 */
record Processors(BitSet allowed, long busyTicks, long runQueue, double shareOfMachine) {
    // Columns of a processor's line in /proc/stat. Those after the last repeat a part of the first.
    private static final int IDLE = 4;
    private static final int WAITING_FOR_DISK = 5;
    private static final int STOLEN = 8;

    static Processors read(Kernel kernel) {
        BitSet affinity = affinity(kernel);
        BitSet allowed = new BitSet();
        String stat = kernel.text("proc/stat");
        long busyTicks = 0;
        int online = 0;
        for (String line :
                stat.lines()
                        .filter(each -> each.startsWith("cpu") && !each.startsWith("cpu "))
                        .toList()) {
            String[] columns = line.split(" ", -1);
            int processor = Integer.parseInt(columns[0].substring("cpu".length()));
            online++;
            if (affinity.isEmpty() || affinity.get(processor)) {
                allowed.set(processor);
                for (int column = 1; column <= STOLEN; column++) {
                    busyTicks +=
                            column == IDLE || column == WAITING_FOR_DISK
                                    ? 0
                                    : Long.parseLong(columns[column]);
                }
            }
        }
        return new Processors(
                allowed,
                busyTicks,
                Kernel.whole(Kernel.after("procs_running", stat)).orElse(0),
                (double) allowed.cardinality() / Math.max(1, online));
    }

    int count() {
        return Math.max(1, allowed.cardinality());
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
