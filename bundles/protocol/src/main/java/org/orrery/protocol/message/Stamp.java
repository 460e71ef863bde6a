package org.orrery.protocol.message;

/**
 * Names one report.
 *
 * @param boot rises with each start of the node
 * @param serial rises with each report of one boot
 * @param uptimeMillis when it was written. Only its writer compares this with a clock
 */
public record Stamp(long boot, long serial, long uptimeMillis) {}
