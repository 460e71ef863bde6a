package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A living process, as it was at one moment.
 *
 * @param stopped whether it must be continued before it can handle a signal
 * @param lockLimit where a {@link Mark} is carried
 */
record Sighting(
        Id id, long parentPid, boolean leadsSession, boolean stopped, OptionalLong lockLimit) {
    /** Tells a process from a later one with the same pid. */
    record Id(long pid, long startTicks) {
        boolean isAlive() throws IOException {
            return Proc.sight(pid).filter(now -> now.id().equals(this)).isPresent();
        }
    }

    static final Comparator<Sighting> OLDEST_FIRST =
            Comparator.comparingLong((Sighting process) -> process.id().startTicks())
                    .thenComparingLong(Sighting::pid);

    // Fields of /proc/PID/stat, counted from the one after the name.
    private static final int STATE = 0;
    private static final int PARENT = 1;
    private static final int SESSION = 3;
    private static final int THREADS = 17;
    private static final int START_TICKS = 19;
    private static final int EXIT_SIGNAL = 35;

    /**
     * Reads the text of {@code /proc/PID/stat}; empty for a process that has ended, or a thread.
     */
    static Optional<Sighting> parse(long pid, String stat, OptionalLong lockLimit) {
        String[] fields = Proc.afterName(stat).split(" ", EXIT_SIGNAL + 2);
        // A thread's id opens a folder too, with its whole process's figures. Only such a thread
        // has no exit signal.
        if (fields[EXIT_SIGNAL].equals("-1")) {
            return Optional.empty();
        }
        String state = fields[STATE];
        // A process whose first thread has ended shows as a zombie while the others run on.
        if ((state.equals("Z") || state.equals("X")) && Long.parseLong(fields[THREADS]) <= 1) {
            return Optional.empty();
        }
        return Optional.of(
                new Sighting(
                        new Id(pid, Long.parseLong(fields[START_TICKS])),
                        Long.parseLong(fields[PARENT]),
                        Long.parseLong(fields[SESSION]) == pid,
                        state.equals("T"),
                        lockLimit));
    }

    long pid() {
        return id.pid();
    }

    boolean carries(long mark) {
        return lockLimit.equals(OptionalLong.of(mark));
    }
}
