package org.orrery.commands.internal.local;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Device;
import org.orrery.api.model.Link;
import org.orrery.api.model.Names;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;

/**
 * What a local node is to offer.
 *
 * @param memoryBytes null for the machine's
 * @param devices counts by kind. Its FPGAs are emulated boards
 * @param links bytes a second to other nodes, where known
 * @param forecaster an optional one that it starts with, or null for the shipped one alone
 */
public record Shape(
        String id,
        int slots,
        @Nullable Long memoryBytes,
        double speed,
        Set<String> labels,
        Map<String, Integer> devices,
        Map<String, Double> links,
        @Nullable String forecaster) {
    /** Stands for as many slots as the machine has cores. */
    public static final int SLOT_FOR_EACH_CORE = -1;

    public Shape {
        Names.require(id);
        labels = Collections.unmodifiableSet(new TreeSet<>(labels));
        devices = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(devices)));
        links = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(links)));
    }

    /** A node with nothing special about it. */
    public static Shape plain(String id, int slots) {
        return new Shape(id, slots, null, 1, Set.of(), Map.of(), Map.of(), null);
    }

    /** The nodes of a network file. */
    public static List<Shape> of(Network network) {
        return network.nodes().stream().map(node -> of(node, network.links())).toList();
    }

    /** This node with another count of slots. */
    public Shape withSlots(int count) {
        return new Shape(id, count, memoryBytes, speed, labels, devices, links, forecaster);
    }

    /** This node with another optional forecaster, or with none. */
    public Shape withForecaster(@Nullable String name) {
        return new Shape(id, slots, memoryBytes, speed, labels, devices, links, name);
    }

    /** The node that this would become if it were started here. */
    public Node onThisMachine() {
        long memory =
                memoryBytes != null
                        ? memoryBytes
                        : LocalNode.adapters()
                                .mapToLong(adapter -> adapter.resources().memoryBytes())
                                .max()
                                .orElse(0);
        Set<String> all = new HashSet<>(labels);
        all.addAll(Platform.labels());
        return new Node(
                id,
                speed,
                new Resources(
                        slots == SLOT_FOR_EACH_CORE
                                ? Runtime.getRuntime().availableProcessors()
                                : slots,
                        memory,
                        devices),
                all);
    }

    int boards() {
        return devices.getOrDefault(Device.FPGA, 0);
    }

    private static Shape of(Node node, List<Link> links) {
        Map<String, Double> rates = new TreeMap<>();
        for (Link link : links) {
            if (link.one().equals(node.id())) {
                rates.put(link.other(), link.bytesPerSecond());
            } else if (link.other().equals(node.id())) {
                rates.put(link.one(), link.bytesPerSecond());
            }
        }
        long memory = node.capacity().memoryBytes();
        return new Shape(
                node.id(),
                node.capacity().slots(),
                memory == Resources.UNLIMITED_MEMORY ? null : memory,
                node.speed(),
                node.labels(),
                node.capacity().devices(),
                rates,
                null);
    }
}
