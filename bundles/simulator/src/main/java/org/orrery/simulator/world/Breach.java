package org.orrery.simulator.world;

import java.util.function.Supplier;

/** The engine has broken a promise of the design. */
public final class Breach extends AssertionError {
    private static final long serialVersionUID = 1L;

    private Breach(String what) {
        super(what);
    }

    static void unless(boolean promise, Supplier<String> breach) {
        if (!promise) {
            throw new Breach(breach.get());
        }
    }
}
