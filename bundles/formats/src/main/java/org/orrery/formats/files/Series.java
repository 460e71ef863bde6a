package org.orrery.formats.files;

/**
 * Evenly spaced samples of one host, from a load trace.
 *
 * @param utilisation from 0 to 1, oldest first; at least two values
 */
public record Series(double periodSeconds, double[] utilisation) {}
