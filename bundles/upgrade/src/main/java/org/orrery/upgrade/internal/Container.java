package org.orrery.upgrade.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.upgrade.Patient.Finding;

/** The Karaf that a node runs in. */
interface Container {
    /**
     * What an upgrade would change. It touches nothing.
     *
     * @param file its own, if it has one
     * @throws IOException if it is not to be trusted or makes no sense
     */
    Patch draft(Upgrade upgrade, @Nullable Path file) throws IOException;

    /** How the parts that a patch names are now. */
    Patch wayBack(Patch patch) throws IOException;

    /** It may stop this very bundle, whose successor then calls it again. */
    void apply(Patch patch) throws IOException, InterruptedException;

    /** Names the bundles as they are now. */
    Set<String> revisions();

    /**
     * Looks at bundles, components and settings, and starts all that is not among these revisions.
     */
    List<Finding> examine(Set<String> known) throws IOException;
}
