package org.orrery.node.internal.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A process's place in the hierarchy of one controller, in version 1 or 2 of control groups.
 *
 * @param folders those of its group and of each above it, the root's last. In a container only the
 *     last may exist, and is then the container's own
 */
record ControlGroup(Kernel kernel, List<String> folders) {
    private static final String MOUNT = "sys/fs/cgroup";

    /** The group of the process in a folder such as {@code proc/self}. */
    static ControlGroup of(Kernel kernel, String process, String controller) {
        String folder = MOUNT;
        String path = "";
        for (String line : kernel.text(process + "/cgroup").lines().toList()) {
            String[] parts = line.split(":", 3);
            if (List.of(parts[1].split(",", -1)).contains(controller)) {
                folder = MOUNT + "/" + controller;
                path = parts[2];
                break;
            }
            path = parts[1].isEmpty() ? parts[2] : path;
        }
        Deque<String> folders = new ArrayDeque<>(List.of(folder));
        for (String name : path.split("/", -1)) {
            if (!name.isEmpty()) {
                folders.addFirst(folders.getFirst() + "/" + name);
            }
        }
        return new ControlGroup(kernel, List.copyOf(folders));
    }

    /** The tightest limit on its CPU time, if it has any. */
    Optional<Quota> quota() {
        return folders.stream()
                .flatMap(folder -> quota(folder).stream())
                .min(Comparator.comparingDouble(Quota::cores));
    }

    /**
     * Those of its folders, from the top, that the kernel gives a share of the cores to. A
     * container's root is among them, and the machine's is not.
     */
    List<String> shares() {
        List<String> shares = new ArrayList<>();
        for (String folder : folders) {
            // The machine's root has no weight in version 2, and it alone has an agent in version
            // 1.
            if (kernel.has(folder + "/cpu.weight")
                    || (kernel.has(folder + "/cpu.shares")
                            && !kernel.has(folder + "/release_agent"))) {
                shares.add(0, folder);
            }
        }
        return shares;
    }

    /** The tightest limit on its memory. */
    long memoryLimitBytes() {
        return folders.stream().mapToLong(this::memoryLimitBytes).min().orElseThrow();
    }

    /** What it may yet take. Files that nobody has read lately give way, and so count as free. */
    long freeMemoryBytes() {
        long free = Long.MAX_VALUE;
        for (String folder : folders) {
            long limit = memoryLimitBytes(folder);
            if (limit < Long.MAX_VALUE) {
                boolean isUnified = kernel.has(folder + "/memory.current");
                long used =
                        kernel.number(
                                        folder
                                                + (isUnified
                                                        ? "/memory.current"
                                                        : "/memory.usage_in_bytes"))
                                .orElse(0);
                long cached =
                        Kernel.whole(
                                        Kernel.after(
                                                isUnified
                                                        ? "inactive_file "
                                                        : "total_inactive_file ",
                                                kernel.text(folder + "/memory.stat")))
                                .orElse(0);
                free = Math.min(free, limit - Math.max(0, used - cached));
            }
        }
        return Math.max(0, free);
    }

    /** Beyond {@code memory.high} nothing is killed, but the whole group is held to a crawl. */
    private long memoryLimitBytes(String folder) {
        return Stream.of("memory.max", "memory.high", "memory.limit_in_bytes")
                .flatMapToLong(file -> kernel.number(folder + "/" + file).stream())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private Optional<Quota> quota(String folder) {
        String unified = kernel.text(folder + "/cpu.max");
        long micros =
                (unified.isEmpty()
                                ? kernel.number(folder + "/cpu.cfs_quota_us")
                                : Kernel.whole(unified))
                        .orElse(-1);
        if (micros <= 0) {
            return Optional.empty();
        }
        OptionalLong period =
                unified.isEmpty()
                        ? kernel.number(folder + "/cpu.cfs_period_us")
                        : Kernel.whole(unified.substring(unified.indexOf(' ') + 1));
        return period.stream()
                .mapToObj(each -> new Quota(folder, (double) micros / each))
                .findAny();
    }

    /** A limit on the CPU time of all that is in one group. */
    record Quota(String folder, double cores) {}
}
