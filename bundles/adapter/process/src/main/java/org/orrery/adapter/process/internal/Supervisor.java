package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.orrery.api.adapter.Handle;

/** The shell that runs an attempt's program, seen from a JVM that waits for it. */
interface Supervisor {
    Mark mark();

    /** Holds all of the attempt's processes. */
    Census census() throws IOException;

    /**
     * Waits for the attempt's end, as long as it is short.
     *
     * @return how it has ended, if its logs are complete and nothing of it is left
     */
    Optional<StatusFile.Ending> seeThrough(Handle handle) throws IOException;

    /** Starts another to take the place of this one, which will end with its attempt. */
    Relief callRelief();

    /** Waits for it to end with its attempt, and tells whether it has. */
    boolean awaitEnd(Duration limit) throws IOException, InterruptedException;

    /** One that this JVM started, of whose end the kernel tells it at once. */
    record Child(Mark mark, Shell shell, Kennel kennel, Pids pids) implements Supervisor {
        @Override
        public Census census() throws IOException {
            return Census.take(pids::list);
        }

        @Override
        public Optional<StatusFile.Ending> seeThrough(Handle handle) throws IOException {
            boolean hasEnded = kennel.isAtWork(shell) && shell.awaitProgram();
            if (!kennel.recall(shell)) {
                return Optional.empty();
            }
            Optional<StatusFile.Ending> ending = Optional.empty();
            try {
                if (hasEnded && census().carrying(mark.program()).isEmpty()) {
                    StatusFile.Ending recorded = StatusFile.of(handle).read();
                    ending =
                            shell.clear(handle, recorded.cpuSeconds())
                                    ? Optional.of(
                                            recorded.within(System.nanoTime() - pids.sinceNanos()))
                                    : ending;
                }
                return ending;
            } finally {
                if (ending.isPresent()) {
                    kennel.putToRest(shell);
                } else {
                    shell.letGo();
                }
            }
        }

        @Override
        public Relief callRelief() {
            return Relief.start(kennel, shell.logLimitBytes());
        }

        @Override
        public boolean awaitEnd(Duration limit) throws InterruptedException {
            return shell.process().waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** One that another adapter started, if it is still there. It can only be polled. */
    record Adopted(Mark mark, Optional<Sighting.Id> shell) implements Supervisor {
        static Adopted find(Mark mark) throws IOException {
            // A wrapper carries the same mark, and may lead a session of its own.
            return new Adopted(
                    mark,
                    Census.take().carrying(mark.supervisor()).stream()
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
        public Census census() throws IOException {
            return Census.take();
        }

        @Override
        public Optional<StatusFile.Ending> seeThrough(Handle handle) {
            return Optional.empty();
        }

        @Override
        public Relief callRelief() {
            return Relief.none();
        }
    }
}
