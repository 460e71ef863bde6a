package org.orrery.commands.internal.text;

import org.orrery.commands.caller.Caller;
import org.orrery.protocol.cluster.Glance;

/** Shows a job as it goes, on standard error. */
public interface Progress extends AutoCloseable {
    /** Redrawn in place on a terminal, and else one line for each change. */
    static Progress on(Caller caller) {
        return caller.terminalColumns() > 0
                ? new LiveProgress(caller.err(), caller.terminalColumns())
                : new PlainProgress(caller.err());
    }

    void show(Glance glance);

    /** Prints a line that stays. */
    void note(String line);

    @Override
    void close();
}
