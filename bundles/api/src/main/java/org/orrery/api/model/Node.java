package org.orrery.api.model;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A computer, as a scheduler sees it.
 *
 * @param speed a task's {@code seconds} are divided by this
 * @param devices those that an adapter looks after, working or not. The capacity counts the ones
 *     that work, and may count other kinds too
 * @param closedBecause why it takes no new work, if it takes none
 */
public record Node(
        String id,
        double speed,
        Resources capacity,
        Set<String> labels,
        List<Device> devices,
        @Nullable String closedBecause) {
    /** The labels that name an architecture, with the one name that each goes by here. */
    private static final Map<String, String> ARCHITECTURES =
            Map.of(
                    "amd64", "amd64", "x86_64", "amd64", "aarch64", "arm64", "arm64", "arm64",
                    "arm", "arm", "i386", "i386", "ppc", "ppc", "ppc64le", "ppc64le", "riscv64",
                    "riscv64", "s390x", "s390x");

    public Node {
        Names.require(id);
        if (!Double.isFinite(speed) || speed <= 0) {
            throw new IllegalArgumentException("node " + id + " must have a speed above 0");
        }
        labels = Collections.unmodifiableSet(new TreeSet<>(labels));
        devices = List.copyOf(devices);
    }

    /** A node that takes work. */
    public Node(String id, double speed, Resources capacity, Set<String> labels) {
        this(id, speed, capacity, labels, List.of(), null);
    }

    /** Whether it takes new work. */
    public boolean isOpen() {
        return closedBecause == null;
    }

    /** This node, taking no new work. What runs there runs on. */
    public Node closed(String reason) {
        return new Node(id, speed, capacity, labels, devices, reason);
    }

    /** Equal for two nodes whose labels name the same architecture, or none. */
    public Set<String> architecture() {
        return labels.stream()
                .flatMap(label -> Stream.ofNullable(ARCHITECTURES.get(label)))
                .collect(Collectors.toSet());
    }

    /** Its working devices of one kind: an adapter's, or else as many as its capacity counts. */
    public Stream<Device> working(String kind) {
        List<Device> known = devices.stream().filter(each -> each.kind().equals(kind)).toList();
        return known.isEmpty()
                ? IntStream.range(0, capacity.devices().getOrDefault(kind, 0))
                        .mapToObj(number -> Device.numbered(kind, number))
                : known.stream().filter(Device::works);
    }

    /** This node with these devices, which replace its counts of their kinds. */
    public Node with(List<Device> found) {
        Map<String, Integer> counts = new HashMap<>(capacity.devices());
        found.forEach(device -> counts.put(device.kind(), 0));
        found.stream()
                .filter(Device::works)
                .forEach(device -> counts.merge(device.kind(), 1, Integer::sum));
        return new Node(
                id,
                speed,
                new Resources(capacity.slots(), capacity.memoryBytes(), counts),
                labels,
                found,
                closedBecause);
    }
}
