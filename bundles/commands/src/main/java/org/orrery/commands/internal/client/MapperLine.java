package org.orrery.commands.internal.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import org.orrery.commands.internal.Failure;

/**
 * Repeats a request until a mapper has answered it, through any number of failovers. Every request
 * of the API can be repeated.
 */
final class MapperLine {
    /** How long there may be no mapper. That is time enough to restart every node. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /**
     * After this long without an answer the mapper is asked whether it lives, and the user is told
     * of a wait.
     */
    private static final Duration DOUBT = Duration.ofSeconds(1);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Candidates candidates;
    private final Waiter waiter;
    private String mapper;

    MapperLine(Candidates candidates, String mapper, Waiter waiter) {
        this.candidates = candidates;
        this.mapper = mapper;
        this.waiter = waiter;
    }

    MapperLine with(Waiter other) {
        return new MapperLine(candidates, mapper, other);
    }

    /** There is no limit to the wait while a mapper says that it is working on the request. */
    <T> T ask(Request<T> request) throws IOException, InterruptedException {
        long beganNanos = System.nanoTime();
        long answeredNanos = beganNanos;
        while (true) {
            String reason;
            try {
                return tryOnce(request);
            } catch (Http.NotYet pending) {
                answeredNanos = System.nanoTime();
                reason = String.valueOf(pending.getMessage());
            } catch (Failure failure) {
                if (!failure.isOutOfReach()
                        || System.nanoTime() - answeredNanos >= PATIENCE.toNanos()) {
                    throw failure;
                }
                reason = relocate().orElse(String.valueOf(failure.getMessage()));
            }
            if (System.nanoTime() - beganNanos >= DOUBT.toNanos()) {
                waiter.waiting(reason);
            }
            Thread.sleep(PAUSE.toMillis());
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
                Optional<T> result = Errands.await(answer, DOUBT);
                if (result.isPresent()) {
                    return result.get();
                }
                Optional<String> heir = candidates.heirOf(asked, DOUBT);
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
            mapper = candidates.find(DOUBT).url();
            return Optional.empty();
        } catch (Failure none) {
            return Optional.of(
                    "no mapper is in reach; waiting up to " + PATIENCE.toSeconds() + " s for one");
        }
    }

    /** One or more HTTP exchanges with the node at an address. */
    interface Request<T> {
        T to(String mapper) throws IOException;
    }
}
