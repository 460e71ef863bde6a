package org.orrery.commands.caller;

import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Whom commands run for: the streams that they answer on, and what they assume when not told.
 *
 * @param terminalColumns the width of the terminal that {@code err} is, or 0 if it is none
 * @param home the distribution's folder
 * @param directory what relative paths start from
 * @param cluster the folder of the cluster that is meant without {@code --cluster}, if any
 */
public record Caller(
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

    /** This caller with its progress and errors going elsewhere. */
    public Caller withErr(PrintStream stream, int columns) {
        return new Caller(out, stream, columns, home, directory, cluster);
    }

    /** This caller in another directory. */
    public Caller in(Path other) {
        return new Caller(out, err, terminalColumns, home, other, cluster);
    }
}
