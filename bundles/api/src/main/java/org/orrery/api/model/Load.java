package org.orrery.api.model;

/**
 * The work on a node's cores that is not Orrery's.
 *
 * @param utilisation the share of their time that it takes, from 0 to 1
 * @param runQueue how many of its threads are running or waiting for a core
 */
public record Load(double utilisation, double runQueue) {
    public static final Load NONE = new Load(0, 0);
}
