package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The pids that are given out from some moment on. They count up, so a short attempt need not pay
 * for a look at every process of the machine.
 *
 * @param forksBefore as counted at that moment or an earlier one
 */
record Pids(long newestBefore, long forksBefore, long sinceNanos) {
    /** Far too few for pids to have come full circle: there are 32,768 or more. */
    private static final long FEW_FORKS = 4096;

    /** Far too short for that, which saves counting. */
    private static final Duration MOMENT = Duration.ofMillis(20);

    /** Past this many, listing all processes is cheaper than asking for each. */
    private static final int HANDFUL = 32;

    static Pids fromNow(long forksBefore) throws IOException {
        return new Pids(Proc.newestPid(), forksBefore, System.nanoTime());
    }

    /** Those of the processes that have started since, and perhaps others. */
    long[] list() throws IOException {
        long newest = Proc.newestPid();
        boolean mayHaveWrapped =
                newest <= newestBefore
                        || (System.nanoTime() - sinceNanos > MOMENT.toNanos()
                                && Proc.forkCount() - forksBefore > FEW_FORKS);
        if (mayHaveWrapped) {
            return Proc.pids();
        }
        return newest - newestBefore <= HANDFUL
                ? LongStream.rangeClosed(newestBefore + 1, newest).toArray()
                : Arrays.stream(Proc.pids()).filter(pid -> pid > newestBefore).toArray();
    }
}
