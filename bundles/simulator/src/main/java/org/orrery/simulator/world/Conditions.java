package org.orrery.simulator.world;

/**
 * How messages and disks fare. Each message is delayed at random, so they also overtake each other.
 *
 * @param loss the chance that a message is lost
 * @param duplication the chance that one arrives twice
 * @param delaySeconds the longest that a message, a sync or a plan usually takes
 * @param straggling the chance that a message takes {@link #STRAGGLER_SECONDS} at most instead
 * @param keepAliveSeconds how long a connection to a broker outlasts its link
 */
public record Conditions(
        double loss,
        double duplication,
        double delaySeconds,
        double straggling,
        double keepAliveSeconds) {
    /** Nothing is lost, and nothing takes any time. */
    public static final Conditions PERFECT = new Conditions(0, 0, 0, 0, 15);

    /** Long enough for a node to be lost, or a mapper replaced, meanwhile. */
    public static final double STRAGGLER_SECONDS = 20;
}
