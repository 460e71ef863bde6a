package org.orrery.commands.internal.base;

/** The range of TCP ports. */
public final class Ports {
    public static final int LAST = 65_535;

    private Ports() {}
}
