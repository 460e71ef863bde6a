package org.orrery.api.estimate;

/**
 * Bytes that came to this node from another.
 *
 * @param seconds how long they took, less the wait for the first of each blob
 * @param ageSeconds the time since the last of them came
 * @param isProbe whether they were fetched only to be timed
 */
public record Transfer(
        String from, long bytes, double seconds, double ageSeconds, boolean isProbe) {}
