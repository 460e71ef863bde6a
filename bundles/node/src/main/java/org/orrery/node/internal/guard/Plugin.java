package org.orrery.node.internal.guard;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.model.Seconds;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The guard around one installed plug-in. Every call to it, and its activation, which can hang just
 * as well, happens on a thread of the guard's that the caller can walk away from.
 */
public final class Plugin<T> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Plugin.class);

    /** For calls that should return at once. */
    public static final Duration PROMPTLY = Duration.ofSeconds(30);

    /** For calls that take as long as their work does, and that the caller can interrupt. */
    public static final Duration UNTIL_DONE = Duration.ofNanos(Long.MAX_VALUE);

    /** Calls at once. A plug-in that hangs in each costs the node no more threads than this. */
    private static final int MAX_CALLS = 256;

    private static final long IDLE_THREAD_SECONDS = 10;
    private static final Duration LOOK_PERIOD = Duration.ofSeconds(1);

    /** Something to be done with a plug-in. */
    public interface Call<T, R> {
        R on(T service) throws IOException, InterruptedException;
    }

    /** The same, with no result. */
    public interface Action<T> {
        void on(T service) throws IOException, InterruptedException;
    }

    private final String name;
    private final int ranking;
    private final Supplier<@Nullable T> activation;
    private final ExecutorService threads;
    private final Set<FutureTask<?>> longCalls = ConcurrentHashMap.newKeySet();
    private final Probation probation = new Probation(System::nanoTime);
    private @Nullable T service;

    public Plugin(String name, int ranking, Supplier<@Nullable T> activation) {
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

    public String name() {
        return name;
    }

    /** Its {@code service.ranking}. Of two estimators, the one that ranks higher is believed. */
    int ranking() {
        return ranking;
    }

    /** Whether it has failed lately, so that another of its kind is to come first. */
    public boolean isSetAside() {
        return probation.cause().isPresent();
    }

    /** What has gone wrong with it lately, in words that follow its kind. */
    public Optional<String> notice() {
        return probation
                .lastCause()
                .map(
                        cause ->
                                name
                                        + (isSetAside()
                                                ? " is set aside: "
                                                : " is on trial again: ")
                                        + cause);
    }

    /**
     * For an answer that turns out to be nonsense. The guard notices the other faults by itself.
     */
    public void setAside(String cause) {
        probation.begin(cause);
    }

    /**
     * Calls the plug-in.
     *
     * @throws IOException its own, or a {@link PluginFault} if it threw anything else or ran late
     */
    public <R> R call(Duration limit, Call<T, R> call) throws IOException {
        return call(limit, () -> false, call);
    }

    /**
     * The same, for a call that shows signs of life.
     *
     * @param hasMoved whether there has been one since it was last asked, which renews the limit
     */
    public <R> R call(Duration limit, BooleanSupplier hasMoved, Call<T, R> call)
            throws IOException {
        FutureTask<R> result = new FutureTask<>(() -> call.on(service()));
        try {
            if (limit.compareTo(PROMPTLY) > 0) {
                longCalls.add(result);
            }
            threads.execute(result);
            return await(result, limit, hasMoved);
        } catch (RejectedExecutionException | CancellationException e) {
            throw threads.isShutdown() ? removed() : faulty("has too many calls under way");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException own) {
                throw own;
            }
            if (threads.isShutdown()) {
                throw removed();
            }
            LOG.warn("The plug-in {} threw", name, e.getCause());
            throw faulty("threw " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the call to " + name + " was given up");
        } finally {
            longCalls.remove(result);
            result.cancel(true);
        }
    }

    /** As {@link #call}, with no result. */
    public void run(Duration limit, Action<T> action) throws IOException {
        call(
                limit,
                target -> {
                    action.on(target);
                    return true;
                });
    }

    /** Cuts long calls short. The others may finish, or an attempt could be left half started. */
    @Override
    public void close() {
        threads.shutdown();
        longCalls.forEach(call -> call.cancel(true));
    }

    /** Time is counted in looks, so that a node which was frozen does not blame its plug-ins. */
    private <R> R await(Future<R> result, Duration limit, BooleanSupplier hasMoved)
            throws ExecutionException, InterruptedException, PluginFault {
        long leftNanos = limit.toNanos();
        while (leftNanos > 0) {
            long lookNanos = Math.min(leftNanos, LOOK_PERIOD.toNanos());
            try {
                return result.get(lookNanos, TimeUnit.NANOSECONDS);
            } catch (TimeoutException notYet) {
                leftNanos = hasMoved.getAsBoolean() ? limit.toNanos() : leftNanos - lookNanos;
            }
        }
        String lapse = "did not answer within " + Seconds.in(limit) + " s";
        setAside("it " + lapse);
        throw new PluginFault.Hang(name + " " + lapse);
    }

    private PluginFault removed() {
        return new PluginFault(name + " has been removed");
    }

    private PluginFault faulty(String lapse) {
        setAside("it " + lapse);
        return new PluginFault(name + " " + lapse);
    }

    // Held until the plug-in is unbound: letting go of it between calls would deactivate it.
    private synchronized T service() throws PluginFault {
        if (service == null) {
            service = activation.get();
        }
        if (service == null) {
            throw faulty("could not be activated");
        }
        return service;
    }
}
