package org.orrery.api.model;

import java.util.HashMap;
import java.util.Map;

/**
 * What a node offers, or what a task takes of one node.
 *
 * @param devices counts by kind, such as {@code gpu}
 */
public record Resources(int slots, long memoryBytes, Map<String, Integer> devices) {
    public static final Resources NONE = new Resources(0, 0, Map.of());
    public static final Resources ONE_SLOT = new Resources(1, 0, Map.of());

    /** The memory of a node that states none. */
    public static final long UNLIMITED_MEMORY = Long.MAX_VALUE;

    public Resources {
        devices = Map.copyOf(devices);
    }

    /** Whether these resources are enough for {@code demand}. */
    public boolean covers(Resources demand) {
        return slots >= demand.slots
                && memoryBytes >= demand.memoryBytes
                && (demand.devices.isEmpty() || coversDevices(demand));
    }

    /** What is left once {@code demand} is taken; negative where that overbooks. */
    public Resources minus(Resources demand) {
        Map<String, Integer> left = devices;
        if (!demand.devices.isEmpty()) {
            left = new HashMap<>(devices);
            for (Map.Entry<String, Integer> kind : demand.devices.entrySet()) {
                left.merge(kind.getKey(), -kind.getValue(), Integer::sum);
            }
        }
        return new Resources(slots - demand.slots, memoryBytes - demand.memoryBytes, left);
    }

    private boolean coversDevices(Resources demand) {
        return demand.devices.entrySet().stream()
                .allMatch(kind -> devices.getOrDefault(kind.getKey(), 0) >= kind.getValue());
    }
}
