package org.orrery.protocol.model;

/**
 * How a running attempt fares against others on its node's cores.
 *
 * @param lostSeconds what waiting for a core has cost it so far
 * @param slowdown how many times slower than alone it has lately been
 */
public record Pace(double lostSeconds, double slowdown) {}
