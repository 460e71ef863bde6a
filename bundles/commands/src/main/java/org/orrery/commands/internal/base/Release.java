package org.orrery.commands.internal.base;

import java.util.Objects;

/** The release of Orrery that these commands belong to. */
public final class Release {
    private Release() {}

    /** As its jar's manifest has it. A node's class loaders do not tell. */
    public static String version() {
        return Objects.requireNonNullElseGet(
                Release.class.getPackage().getImplementationVersion(),
                () -> System.getProperty("orrery.version", "unknown"));
    }
}
