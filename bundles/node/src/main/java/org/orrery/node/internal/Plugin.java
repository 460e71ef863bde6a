package org.orrery.node.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The guard around one installed plug-in. Every call to it, and its activation, which can hang just
 * as well, happens on a thread of the guard's that the caller can walk away from.
 */
final class Plugin<T> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Plugin.class);

    /** For calls that should return at once. */
    static final Duration PROMPTLY = Duration.ofSeconds(30);

    /** For calls that take as long as their work does, and that the caller can interrupt. */
    static final Duration UNTIL_DONE = Duration.ofNanos(Long.MAX_VALUE);

    /** Calls at once. A plug-in that hangs in each costs the node no more threads than this. */
    private static final int MAX_CALLS = 256;

    private static final long IDLE_THREAD_SECONDS = 10;

    /** Something to be done with a plug-in. */
    interface Call<T, R> {
        R on(T service) throws IOException, InterruptedException;
    }

    /** The same, with no result. */
    interface Action<T> {
        void on(T service) throws IOException, InterruptedException;
    }

    private final String name;
    private final int ranking;
    private final Supplier<@Nullable T> activation;
    private final ExecutorService threads;
    private @Nullable T service;

    Plugin(String name, int ranking, Supplier<@Nullable T> activation) {
        this.name = name;
        this.ranking = ranking;
        this.activation = activation;
        this.threads =
                new ThreadPoolExecutor(
                        0,
                        MAX_CALLS,
                        IDLE_THREAD_SECONDS,
                        TimeUnit.SECONDS,
                        new SynchronousQueue<>(),
                        Threads.named("plugin-" + name));
    }

    String name() {
        return name;
    }

    /** Its {@code service.ranking}. Of two estimators, the one that ranks higher is believed. */
    int ranking() {
        return ranking;
    }

    /**
     * Calls the plug-in.
     *
     * @throws IOException its own, or a {@link PluginFault} if it threw anything else or ran late
     */
    <R> R call(Duration limit, Call<T, R> call) throws IOException {
        Future<R> result;
        try {
            result = threads.submit(() -> call.on(service()));
        } catch (RejectedExecutionException e) {
            throw new PluginFault(
                    name
                            + (threads.isShutdown()
                                    ? " has been removed"
                                    : " has too many calls under way"));
        }
        try {
            return result.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException own) {
                throw own;
            }
            LOG.warn("The plug-in {} threw", name, e.getCause());
            throw new PluginFault(name + " threw " + e.getCause());
        } catch (TimeoutException e) {
            throw new PluginFault(
                    name + " did not answer within " + limit.toMillis() / 1000.0 + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the call to " + name + " was given up");
        } finally {
            result.cancel(true);
        }
    }

    /** As {@link #call}, with no result. */
    void run(Duration limit, Action<T> action) throws IOException {
        call(
                limit,
                target -> {
                    action.on(target);
                    return true;
                });
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    // Held until the plug-in is unbound: letting go of it between calls would deactivate it.
    private synchronized T service() throws PluginFault {
        if (service == null) {
            service = activation.get();
        }
        if (service == null) {
            throw new PluginFault(name + " could not be activated");
        }
        return service;
    }
}
