package org.orrery.commands.internal.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import org.orrery.commands.internal.base.Failure;

/**
 * Repeats a request until a mapper has answered it, through any number of failovers. Every request
 * of the API can be repeated.
 */
final class MapperLine {
    /** How long there may be no mapper. That is time enough to restart every node. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /**
     * After this long without an answer the mapper is asked whether it lives, and the user is told
     * of a wait.
     */
    private static final Duration DOUBT = Duration.ofSeconds(1);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Candidates candidates;
    private final Waiter waiter;
    private final LongSupplier clockNanos;
    private final Duration doubt;
    private volatile String mapper;

    MapperLine(Candidates candidates, String mapper, Waiter waiter, LongSupplier clockNanos) {
        this.candidates = candidates;
        this.doubt = candidates.scale(DOUBT);
        this.mapper = mapper;
        this.waiter = waiter;
        this.clockNanos = clockNanos;
    }

    /** The address at which a mapper last answered. */
    String mapper() {
        return mapper;
    }

    MapperLine with(Waiter other) {
        return new MapperLine(candidates, mapper, other, clockNanos);
    }

    /**
     * There is no limit to the wait while a mapper says that it is working on the request. Patience
     * runs from the first failure after that, since the try that failed may have been a long
     * upload.
     */
    <T> T ask(Request<T> request) throws IOException, InterruptedException {
        long beganNanos = clockNanos.getAsLong();
        OptionalLong failingSinceNanos = OptionalLong.empty();
        while (true) {
            String reason;
            try {
                return tryOnce(request);
            } catch (Http.NotYet pending) {
                failingSinceNanos = OptionalLong.empty();
                reason = String.valueOf(pending.getMessage());
            } catch (Failure failure) {
                long nowNanos = clockNanos.getAsLong();
                failingSinceNanos = OptionalLong.of(failingSinceNanos.orElse(nowNanos));
                if (!failure.isOutOfReach()
                        || nowNanos - failingSinceNanos.getAsLong()
                                >= candidates.scale(PATIENCE).toNanos()) {
                    throw failure;
                }
                reason = relocate().orElse(String.valueOf(failure.getMessage()));
            }
            if (clockNanos.getAsLong() - beganNanos >= doubt.toNanos()) {
                waiter.waiting(reason);
            }
            Thread.sleep(candidates.scale(PAUSE).toMillis());
        }
    }

    /**
     * A frozen mapper accepts a connection and never answers, so the others are asked meanwhile.
     */
    private <T> T tryOnce(Request<T> request) throws IOException, InterruptedException {
        String asked = mapper;
        Future<T> answer = Errands.start(() -> request.to(asked));
        try {
            while (true) {
                Optional<T> result = Errands.await(answer, doubt);
                if (result.isPresent()) {
                    return result.get();
                }
                Optional<String> heir = candidates.heirOf(asked, doubt);
                if (heir.isPresent() && !answer.isDone()) {
                    mapper = heir.get();
                    throw new Http.NotYet("another node has become the mapper");
                }
            }
        } finally {
            answer.cancel(true);
        }
    }

    /** Looks for the mapper, and says so if there is none. */
    private Optional<String> relocate() throws InterruptedException {
        try {
            mapper = candidates.find(doubt).url();
            return Optional.empty();
        } catch (Failure none) {
            return Optional.of(
                    "no mapper is in reach; waiting up to "
                            + candidates.scale(PATIENCE).toSeconds()
                            + " s for one");
        }
    }

    /** One or more HTTP exchanges with the node at an address. */
    interface Request<T> {
        T to(String mapper) throws IOException;
    }
}
