package org.orrery.commands.internal.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Runs requests away from the command's thread, which can then give up on them: a socket heeds no
 * interrupt.
 */
public final class Errands {
    private Errands() {}

    /** Starts an errand that does not keep the JVM alive. */
    public static <T> Future<T> start(Callable<T> errand) {
        FutureTask<T> task = new FutureTask<>(errand);
        run(task);
        return task;
    }

    /**
     * Does something for each of some items, all at once, and returns the results in their order.
     */
    public static <T, R> List<R> each(List<T> items, Function<T, R> errand)
            throws IOException, InterruptedException {
        List<R> results = new ArrayList<>();
        for (Future<R> result :
                items.stream().map(item -> start(() -> errand.apply(item))).toList()) {
            results.add(await(result));
        }
        return results;
    }

    /** Starts an errand that hands over its result by itself. */
    static void run(Runnable errand) {
        Thread thread = new Thread(errand, "orrery-request");
        thread.setDaemon(true);
        thread.start();
    }

    /** What an errand returns or throws, however long that takes. */
    public static <T> T await(Future<T> errand) throws IOException, InterruptedException {
        return await(errand, Duration.ofNanos(Long.MAX_VALUE)).orElseThrow();
    }

    /**
     * What an errand has returned or thrown, or nothing if it is still under way after {@code
     * limit}.
     */
    static <T> Optional<T> await(Future<T> errand, Duration limit)
            throws IOException, InterruptedException {
        try {
            return Optional.of(errand.get(limit.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException underWay) {
            return Optional.empty();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            if (e.getCause() instanceof UncheckedIOException wrapped) {
                throw wrapped;
            }
            throw new IllegalStateException(e.getCause());
        }
    }
}
