package org.orrery.simulator;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.formats.files.Weather;
import org.orrery.simulator.world.Chronicle;
import org.orrery.simulator.world.Conditions;
import org.orrery.simulator.world.VirtualCluster;

/** Lets a network file's weather loose on a cluster. */
final class Climate {
    /** A node's first load is older than the work, so the mapper is given time to hear of it. */
    private static final Duration LOAD_NOTICED = Duration.ofSeconds(5);

    private Climate() {}

    /**
     * Waits for a fresh cluster to form, for {@code limit} at most, and starts the loads and the
     * losses.
     */
    static void settle(VirtualCluster cluster, Weather weather, Duration limit) {
        weather.loads().forEach(load -> cluster.node(load.node()).setLoad(load.threads().get(0)));
        cluster.advanceUntil(cluster::isWhole, limit);
        if (!weather.loads().isEmpty()) {
            cluster.advance(LOAD_NOTICED);
        }
        weather.loads().forEach(load -> play(cluster, load, 1));
        cluster.setConditions(
                new Conditions(
                        weather.loss(),
                        0,
                        weather.delaySeconds(),
                        0,
                        Conditions.PERFECT.keepAliveSeconds()));
    }

    /** The faults' times count from now. */
    static void scheduleFaults(VirtualCluster cluster, Weather weather) {
        Map<Ailment, Integer> inForce = new HashMap<>();
        for (Weather.Fault fault : weather.faults()) {
            cluster.after(fault.atSeconds(), () -> strike(cluster, fault, true, inForce));
            if (fault.forSeconds() != null) {
                cluster.after(
                        fault.atSeconds() + fault.forSeconds(),
                        () -> strike(cluster, fault, false, inForce));
            }
        }
    }

    /**
     * Crashes or freezes of one node that overlap last until the last has ended. The radio counts
     * cuts by itself.
     */
    private static void strike(
            VirtualCluster cluster,
            Weather.Fault fault,
            boolean begins,
            Map<Ailment, Integer> inForce) {
        boolean isOfLinks = fault.kind() == Weather.Kind.CUT || fault.kind() == Weather.Kind.MUTE;
        List<String> nodes = new ArrayList<>();
        for (String node : fault.nodes()) {
            int count =
                    inForce.merge(new Ailment(fault.kind(), node), begins ? 1 : -1, Integer::sum);
            if (isOfLinks || count == (begins ? 1 : 0)) {
                nodes.add(node);
            }
        }
        cluster.strike(fault.kind(), nodes, fault.from(), begins);
    }

    /**
     * The faults since {@code origin}, and what the cluster made of them, with their times counted
     * from then.
     */
    static List<Simulation.Event> events(VirtualCluster cluster, double origin) {
        return cluster.chronicle().entries().stream()
                .filter(
                        entry ->
                                entry.seconds() >= origin
                                        && (entry.topic() == Chronicle.Topic.FAULT
                                                || entry.topic() == Chronicle.Topic.CLUSTER))
                .map(entry -> new Simulation.Event(entry.seconds() - origin, entry.text()))
                .toList();
    }

    private static void play(VirtualCluster cluster, Weather.LoadTrace load, int period) {
        if (period < load.threads().size()) {
            cluster.after(
                    load.periodSeconds(),
                    () -> {
                        cluster.node(load.node()).setLoad(load.threads().get(period));
                        play(cluster, load, period + 1);
                    });
        }
    }

    private record Ailment(Weather.Kind kind, String node) {}
}
