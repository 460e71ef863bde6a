package org.orrery.commands.internal.base;

import java.util.Objects;

/** The release of Orrery that these commands belong to. */
public final class Release {
    private Release() {}

    /** As its jar's manifest has it. */
    public static String version() {
        return Objects.toString(Release.class.getPackage().getImplementationVersion(), "unknown");
    }
}
