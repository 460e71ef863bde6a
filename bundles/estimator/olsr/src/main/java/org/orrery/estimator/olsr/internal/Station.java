package org.orrery.estimator.olsr.internal;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An Orrery node in the mesh, as its reports describe it.
 *
 * @param routers its router's id in each graph
 * @param radio null if it has no survey
 */
record Station(Set<String> routers, @Nullable Radio radio) {
    /** A measure is a number, so a router's id travels in the name, behind this. */
    private static final String ROUTER = "@";

    private static final String IDLE = "idle";
    private static final String CAPACITY = "capacity";
    private static final String SENSED = "sensed";

    /** Undoes {@link #measures}. One node's nonsense costs only the figures of its own radio. */
    static Station of(Map<String, Double> measures) {
        Set<String> routers = new TreeSet<>();
        for (String name : measures.keySet()) {
            if (name.startsWith(ROUTER)) {
                routers.add(name.substring(ROUTER.length()));
            }
        }
        double idle = measures.getOrDefault(IDLE, 0.0);
        double capacity = measures.getOrDefault(CAPACITY, 0.0);
        int sensed = measures.getOrDefault(SENSED, (double) Radio.UNCOUNTED).intValue();
        boolean isSound =
                idle >= IdleMeter.STEP && idle <= 1 && capacity >= 1 && Double.isFinite(capacity);
        return new Station(routers, isSound ? new Radio(idle, capacity, sensed) : null);
    }

    Map<String, Double> measures() {
        Map<String, Double> measures = new TreeMap<>();
        routers.forEach(router -> measures.put(ROUTER + router, 1.0));
        if (radio != null) {
            measures.put(IDLE, radio.idle());
            measures.put(CAPACITY, radio.capacityBytesPerSecond());
            if (radio.hasCount()) {
                measures.put(SENSED, (double) radio.sensedNodes());
            }
        }
        return measures;
    }
}
