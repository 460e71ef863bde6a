package org.orrery.commands.internal.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.ClusterView;
import org.orrery.commands.internal.Failure;

/** The nodes that can be the mapper, and the search for the one that is. */
final class Candidates {
    /** A mapper that is busy with a large job may be this slow, and still the mapper. */
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Supplier<List<String>> addresses;
    private final Http http;

    Candidates(Supplier<List<String>> addresses, String authorization) {
        this.addresses = addresses;
        this.http = new Http(authorization, PROBE_LIMIT);
    }

    /**
     * Asks all at once, so that a frozen one holds up no other. While some node answers but none is
     * the mapper, a takeover is under way, and is waited for.
     *
     * @param patience how long to wait for that; zero to ask each once
     */
    Found find(Duration patience) throws Failure, InterruptedException {
        long endNanos = System.nanoTime() + patience.toNanos();
        List<String> urls = addresses.get();
        BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
        urls.forEach(url -> Errands.run(() -> replies.add(ask(url))));
        Map<String, Reply> latest = new HashMap<>();
        while (true) {
            Reply reply = replies.take();
            if (reply.status() != null) {
                return new Found(reply.url(), reply.status());
            }
            latest.put(reply.url(), reply);
            boolean isLate = System.nanoTime() - endNanos >= 0;
            if (latest.size() == urls.size()
                    && (isLate || latest.values().stream().noneMatch(Reply::isNode))) {
                throw Failure.noCluster(
                        urls.stream()
                                .map(url -> requireNonNull(latest.get(url)))
                                .max(Comparator.comparing(Reply::isNode))
                                .orElseThrow()
                                .trouble());
            }
            if (!isLate) {
                Errands.run(
                        () -> {
                            LockSupport.parkNanos(PAUSE.toNanos());
                            replies.add(ask(reply.url()));
                        });
            }
        }
    }

    /** Whether a node's API is up, whether or not it knows a mapper. */
    boolean answers(String url) {
        return ask(url).isNode();
    }

    /**
     * The node that has taken over, if the mapper at {@code url} is silent for {@code limit} and
     * one has.
     */
    Optional<String> heirOf(String url, Duration limit) throws InterruptedException {
        List<Future<Reply>> others =
                addresses.get().stream()
                        .filter(other -> !other.equals(url))
                        .map(other -> Errands.start(() -> ask(other)))
                        .toList();
        Future<Reply> own = Errands.start(() -> ask(url));
        long endNanos = System.nanoTime() + limit.toNanos();
        if (mapperIn(own, endNanos).isPresent()) {
            return Optional.empty();
        }
        Optional<String> heir = Optional.empty();
        for (Future<Reply> other : others) {
            heir = heir.isPresent() ? heir : mapperIn(other, endNanos);
        }
        return heir;
    }

    private static Optional<String> mapperIn(Future<Reply> reply, long endNanos)
            throws InterruptedException {
        try {
            return Optional.of(reply.get(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS))
                    .filter(each -> each.status() != null)
                    .map(Reply::url);
        } catch (TimeoutException | ExecutionException silent) {
            return Optional.empty();
        }
    }

    private Reply ask(String url) {
        boolean isNode = false;
        try {
            Http.Answer answer = http.send("GET", url + ClusterClient.STATUS);
            isNode = answer.isFromFollower();
            return new Reply(url, answer.json(ClusterView.class), true, "");
        } catch (IOException | RuntimeException e) {
            return new Reply(url, null, isNode, String.valueOf(e.getMessage()));
        }
    }

    /** The mapper's address, and the cluster as it was when that answered. */
    record Found(String url, ClusterView status) {}

    /** What one candidate said. Only the mapper gives a status. */
    private record Reply(
            String url, @Nullable ClusterView status, boolean isNode, String trouble) {}
}
