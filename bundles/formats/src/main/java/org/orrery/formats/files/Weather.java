package org.orrery.formats.files;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong in a simulated network.
 *
 * @param loss the chance that a message is lost
 * @param delaySeconds the longest time that a message takes; each takes a random part of it
 */
public record Weather(double loss, double delaySeconds, List<Fault> faults, List<LoadTrace> loads) {
    /** Nothing goes wrong. */
    public static final Weather CALM = new Weather(0, 0, List.of(), List.of());

    public Weather {
        faults = List.copyOf(faults);
        loads = List.copyOf(loads);
    }

    /**
     * The work that a node's owner gives it, from the job's submission on.
     *
     * @param threads how many want a core in each period. The last value holds for ever
     */
    public record LoadTrace(String node, double periodSeconds, List<Double> threads) {
        public LoadTrace {
            threads = List.copyOf(threads);
        }
    }

    /**
     * One timed fault.
     *
     * @param atSeconds counted from the job's submission
     * @param forSeconds null for ever
     * @param from for a cut, the nodes on its other side
     */
    public record Fault(
            Kind kind,
            double atSeconds,
            @Nullable Double forSeconds,
            List<String> nodes,
            List<String> from) {
        public Fault {
            nodes = List.copyOf(nodes);
            from = List.copyOf(from);
        }
    }

    /** The kinds of fault. */
    public enum Kind {
        /** The nodes lose power, with their tasks, and keep what they had synced. */
        CRASH,
        /** The nodes stand still, with their tasks. */
        FREEZE,
        /** Nothing passes between the two sides. */
        CUT,
        /** The nodes hear the other side, which does not hear them. */
        MUTE
    }
}
