package org.orrery.commands;

import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where commands run: their streams, and what they assume when not told.
 *
 * @param terminalColumns the width of the terminal that {@code err} is, or 0 if it is none
 * @param home the distribution's folder
 * @param cluster the folder of the cluster that is meant without {@code --cluster}, if any
 */
public record Session(
        PrintStream out, PrintStream err, int terminalColumns, Path home, @Nullable Path cluster) {
    /** This session with its progress and errors going elsewhere. */
    public Session withErr(PrintStream stream, int columns) {
        return new Session(out, stream, columns, home, cluster);
    }
}
