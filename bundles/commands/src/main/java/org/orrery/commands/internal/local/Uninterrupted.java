package org.orrery.commands.internal.local;

import java.io.IOException;

/** Runs a clean-up that an earlier Ctrl-C must not cut short. */
final class Uninterrupted {
    private Uninterrupted() {}

    interface CleanUp {
        void run() throws IOException, InterruptedException;
    }

    static void run(CleanUp cleanUp) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            cleanUp.run();
        } catch (InterruptedException meanwhile) {
            interrupted = true;
            run(cleanUp);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
