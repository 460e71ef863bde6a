package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The shell that runs an attempt's program, seen from a JVM that waits for it. */
interface Supervisor {
    /** Waits for it to end, and tells whether it has. */
    boolean awaitEnd(Duration limit) throws IOException, InterruptedException;

    /** A pid below which none of the attempt's processes can be. */
    long lowestPid() throws IOException;

    /** One that this JVM started, of whose end the kernel tells it at once. */
    record Child(Process process, long forkCountBefore) implements Supervisor {
        /** Far too few for pids to have come full circle: there are 32,768 or more. */
        private static final long FEW_FORKS = 4096;

        @Override
        public boolean awaitEnd(Duration limit) throws InterruptedException {
            return process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
        }

        /** Pids count up, so a short task need not pay for a look at every process. */
        @Override
        public long lowestPid() throws IOException {
            boolean wrapped =
                    Proc.newestPid() < process.pid()
                            || Proc.forkCount() - forkCountBefore > FEW_FORKS;
            return wrapped ? 0 : process.pid();
        }
    }

    /** One that another adapter started, if it is still there. It can only be polled. */
    record Adopted(Optional<Sighting.Id> shell) implements Supervisor {
        static Adopted find(Mark mark) throws IOException {
            // A wrapper carries the same mark, and may lead a session of its own.
            return new Adopted(
                    Census.take(0).carrying(mark.supervisor()).stream()
                            .filter(Sighting::leadsSession)
                            .min(Sighting.OLDEST_FIRST)
                            .map(Sighting::id));
        }

        @Override
        public boolean awaitEnd(Duration limit) throws IOException, InterruptedException {
            if (shell.isEmpty() || !shell.get().isAlive()) {
                return true;
            }
            Thread.sleep(limit.toMillis());
            return !shell.get().isAlive();
        }

        @Override
        public long lowestPid() {
            return 0;
        }
    }
}
