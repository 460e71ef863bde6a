package org.orrery.api.model;

/**
 * The work on a node's cores that is not Orrery's.
 *
 * @param utilisation the share of their time that it takes, from 0 to 1
 * @param runQueue how many of its threads are running or waiting for a core
 */
public record Load(double utilisation, double runQueue) {
    public static final Load NONE = new Load(0, 0);

    /** This load to the nearest hundredth, which is all that the kernel's counts can tell. */
    public Load rounded() {
        return new Load(Math.round(utilisation * 100) / 100.0, Math.round(runQueue * 100) / 100.0);
    }
}
