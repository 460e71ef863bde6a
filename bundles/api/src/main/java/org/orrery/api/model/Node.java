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
 * A computer, as a scheduler sees it, or an <b>annex</b>: slots elsewhere, behind a queue, that one
 * computer offers beside its own. An annex has the id {@code NAME@HOST}, and its host's files.
 *
 * @param speed a task's {@code seconds} are divided by this
 * @param devices those that an adapter looks after, working or not. The capacity counts the ones
 *     that work, and may count other kinds too
 * @param closedBecause why it takes no new work, if it takes none
 * @param queueSeconds how long a task is expected to wait in an annex's queue, holding its room
 */
public record Node(
        String id,
        double speed,
        Resources capacity,
        Set<String> labels,
        List<Device> devices,
        @Nullable String closedBecause,
        double queueSeconds) {
    /** Parts an annex's name from its host's id, so no computer's id holds it. */
    public static final char AT = '@';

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
        queueSeconds = Figures.measured("queueSeconds", queueSeconds);
    }

    /** A node with no queue. */
    public Node(
            String id,
            double speed,
            Resources capacity,
            Set<String> labels,
            List<Device> devices,
            @Nullable String closedBecause) {
        this(id, speed, capacity, labels, devices, closedBecause, 0);
    }

    /** A node that takes work. */
    public Node(String id, double speed, Resources capacity, Set<String> labels) {
        this(id, speed, capacity, labels, List.of(), null);
    }

    /** The computer that sees through the tasks of the node with this id. */
    public static String hostOf(String id) {
        return id.substring(id.lastIndexOf(AT) + 1);
    }

    /** The name of the adapter of the annex with this id. */
    public static String annexName(String id) {
        return id.substring(0, id.lastIndexOf(AT));
    }

    /** Whether an id is an annex's. */
    public static boolean isAnnex(String id) {
        return id.indexOf(AT) >= 0;
    }

    /** Whether it is one. */
    public boolean isAnnex() {
        return isAnnex(id);
    }

    /** Whether it takes new work. */
    public boolean isOpen() {
        return closedBecause == null;
    }

    /** This node, taking no new work. What runs there runs on. */
    public Node closed(String reason) {
        return new Node(id, speed, capacity, labels, devices, reason, queueSeconds);
    }

    /** This node, taking new work whatever has kept it from that. */
    public Node opened() {
        return new Node(id, speed, capacity, labels, devices, null, queueSeconds);
    }

    /** This annex, with another wait in its queue. */
    public Node queueing(double seconds) {
        return new Node(id, speed, capacity, labels, devices, closedBecause, seconds);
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
                closedBecause,
                queueSeconds);
    }
}
