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
        return add(demand, -1);
    }

    /** These resources and {@code more}. */
    public Resources plus(Resources more) {
        return add(more, 1);
    }

    private Resources add(Resources other, int sign) {
        Map<String, Integer> sum = devices;
        if (!other.devices.isEmpty()) {
            sum = new HashMap<>(devices);
            for (Map.Entry<String, Integer> kind : other.devices.entrySet()) {
                sum.merge(kind.getKey(), sign * kind.getValue(), Integer::sum);
            }
        }
        return new Resources(
                slots + sign * other.slots, memoryBytes + sign * other.memoryBytes, sum);
    }

    private boolean coversDevices(Resources demand) {
        return demand.devices.entrySet().stream()
                .allMatch(kind -> devices.getOrDefault(kind.getKey(), 0) >= kind.getValue());
    }
}
