package org.orrery.node.internal.load;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.orrery.api.model.Load;

/** One of the two numbers of a {@link Load}, each of which is a series of its own. */
enum Measure {
    UTILISATION,
    RUN_QUEUE;

    /** The load that has the given value for each measure. */
    static Load load(ToDoubleFunction<Measure> value) {
        return new Load(value.applyAsDouble(UTILISATION), value.applyAsDouble(RUN_QUEUE));
    }

    double of(Load load) {
        return this == UTILISATION ? load.utilisation() : load.runQueue();
    }

    double[] series(List<Load> loads) {
        return loads.stream().mapToDouble(this::of).toArray();
    }

    /** The nearest value that the measure can have. */
    double clamp(double value) {
        return Math.max(0, this == UTILISATION ? Math.min(1, value) : value);
    }
}
