package org.orrery.simulator.world;

import java.util.ArrayList;
import java.util.List;

/**
 * The programs of one gang. None ends well until all have done their work, and one that loses a
 * peer may fail or may hang.
 */
final class Cohort {
    private final int size;
    private final List<Runnable> onLoss = new ArrayList<>();
    private final List<Runnable> onCompletion = new ArrayList<>();
    private boolean isBroken;

    Cohort(int size) {
        this.size = size;
    }

    void join(Runnable peerLost) {
        onLoss.add(peerLost);
        if (isBroken) {
            peerLost.run();
        }
    }

    void arrive(Runnable allArrived) {
        onCompletion.add(allArrived);
        if (onCompletion.size() == size && !isBroken) {
            onCompletion.forEach(Runnable::run);
        }
    }

    /** A member has ended other than well. */
    void lose() {
        if (!isBroken && onCompletion.size() < size) {
            isBroken = true;
            onLoss.forEach(Runnable::run);
        }
    }
}
