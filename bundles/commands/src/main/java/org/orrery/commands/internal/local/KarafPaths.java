package org.orrery.commands.internal.local;

import java.io.IOException;
import java.nio.file.Path;
import org.orrery.commands.internal.base.Failure;

/** The folders that Karaf can work in. */
final class KarafPaths {
    private KarafPaths() {}

    /** Karaf pastes its folders' real paths into settings, and has no way to quote them. */
    static void requireFit(Path folder) throws IOException {
        String path = folder.toFile().getCanonicalPath();
        String refusal = "nodes cannot start from or in " + path + ": Karaf takes ";
        if (path.contains(",")) {
            throw Failure.badInput(refusal + "a comma for the end of a path");
        }
        if (path.contains("${")) {
            throw Failure.badInput(refusal + "'${' for the start of a variable");
        }
    }
}
