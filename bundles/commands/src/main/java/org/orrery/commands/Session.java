package org.orrery.commands;

import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where commands run: their streams, and what they assume when not told.
 *
 * @param terminalColumns the width of the terminal that {@code err} is, or 0 if it is none
 * @param home the distribution's folder
 * @param directory what relative paths start from
 * @param cluster the folder of the cluster that is meant without {@code --cluster}, if any
 */
public record Session(
        PrintStream out,
        PrintStream err,
        int terminalColumns,
        Path home,
        Path directory,
        @Nullable Path cluster) {
    /**
     * The variable by which {@code orrery console} tells a node's console its caller's directory.
     */
    public static final String DIRECTORY_VARIABLE = "ORRERY_DIRECTORY";

    /** This session with its progress and errors going elsewhere. */
    public Session withErr(PrintStream stream, int columns) {
        return new Session(out, stream, columns, home, directory, cluster);
    }

    /** This session in another directory. */
    public Session in(Path other) {
        return new Session(out, err, terminalColumns, home, other, cluster);
    }
}
