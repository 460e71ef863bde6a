package org.orrery.estimator.olsr.internal;

/**
 * What a node knows of its radio.
 *
 * @param idle the probability that its MAC is idle
 * @param sensedNodes the other radios in its carrier-sense range, or {@link #UNCOUNTED}
 */
record Radio(double idle, double capacityBytesPerSecond, int sensedNodes) {
    static final int UNCOUNTED = -1;

    boolean hasCount() {
        return sensedNodes > UNCOUNTED;
    }

    /** The worse of the two in every respect. */
    Radio worse(Radio other) {
        return new Radio(
                Math.min(idle, other.idle),
                Math.min(capacityBytesPerSecond, other.capacityBytesPerSecond),
                Math.max(sensedNodes, other.sensedNodes));
    }
}
