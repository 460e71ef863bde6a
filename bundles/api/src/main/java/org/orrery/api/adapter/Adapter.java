package org.orrery.api.adapter;

import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Usage;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs attempts on some kind of hardware.
 *
 * <p>An attempt is a folder. All that an adapter knows of it is kept there, so it outlives the
 * adapter and the node: deactivation ends nothing, and another instance, in another JVM even, can
 * attach to it or stop it.
 */
@ConsumerType
public interface Adapter {
    /** What this adapter can run at once on this machine; a node's settings may say otherwise. */
    Resources resources();

    /**
     * Starts an attempt, or sets that going, and returns without waiting for its end.
     *
     * @throws IOException if nothing could be started; the message is shown to the user. A {@link
     *     java.nio.file.FileSystemException} is blamed on the node, and any other on the task
     */
    void start(Handle handle, Launch launch) throws IOException;

    /**
     * Tells {@code listener} once, from any thread, when the attempt has ended and nothing of it is
     * left running. That may already be so, or it may never have started.
     */
    void attach(Handle handle, Listener listener) throws IOException;

    /**
     * Ends all that is left of an attempt: politely at first, and by force after {@code grace}.
     * Returns once it is gone. Does nothing to an attempt that has ended or never started.
     */
    void stop(Handle handle, Duration grace) throws IOException, InterruptedException;

    /** Hears how an attempt goes. */
    @FunctionalInterface
    @ProviderType
    interface Listener {
        /**
         * The attempt is over and its logs are complete.
         *
         * @param exitStatus 128 + N after signal N; empty if no status was recorded
         */
        void ended(OptionalInt exitStatus);

        /**
         * In place of {@link #ended}: the attempt is over, and not by its program's doing.
         *
         * @param cause is shown to the user
         */
        default void failed(Blame blame, String cause) {
            ended(OptionalInt.empty());
        }

        /**
         * The attempt waits in an annex's queue, or has been put back there. Its timeout stands
         * still meanwhile.
         *
         * @param reason is shown to the user
         */
        default void queued(String reason) {}

        /** The attempt has left that queue, and runs. Each new listener is told again. */
        default void running() {}

        /**
         * Makes a change to the {@linkplain Handle#checkpoint checkpoint} of a program that runs
         * elsewhere, so that nothing is saved of it until all of it is made. Files count if they
         * are renamed into the folder.
         */
        default void commit(Change change) throws IOException {
            change.make();
        }

        /**
         * What the attempt has taken so far. An adapter that can tell says so about once a second,
         * and for the last time just before {@link #ended}.
         */
        default void used(Usage usage) {}
    }

    /** A change to files. */
    @FunctionalInterface
    @ConsumerType
    interface Change {
        void make() throws IOException;
    }
}
