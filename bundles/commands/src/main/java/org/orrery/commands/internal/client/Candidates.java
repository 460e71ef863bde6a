package org.orrery.commands.internal.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.protocol.cluster.ClusterView;

/** The nodes that can be the mapper, and the search for the one that is. */
final class Candidates {
    /** A mapper that is busy with a large job may be this slow, and still the mapper. */
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Pass pass;
    private final Http http;

    Candidates(Pass pass) {
        this.pass = pass;
        this.http = new Http(pass, PROBE_LIMIT);
    }

    /** As {@link Pass#scale}. */
    Duration scale(Duration onLan) {
        return pass.scale(onLan);
    }

    /**
     * Asks all at once, so that a frozen one holds up no other. While some node answers but none is
     * the mapper, a takeover is under way, and is waited for.
     *
     * @param patience how long to wait for that; zero to ask each once
     */
    Found find(Duration patience) throws Failure, InterruptedException {
        long endNanos = System.nanoTime() + patience.toNanos();
        Set<String> urls = new LinkedHashSet<>(pass.candidateUrls());
        if (urls.isEmpty()) {
            throw Failure.noCluster("it has no candidate yet");
        }
        BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
        urls.forEach(url -> Errands.run(() -> replies.add(ask(url))));
        Map<String, Reply> latest = new HashMap<>();
        while (true) {
            Reply reply = replies.take();
            if (reply.status() != null) {
                return new Found(reply.url(), reply.status());
            }
            if (reply.trouble() instanceof Failure refusal && refusal.isBadInput()) {
                throw refusal;
            }
            latest.put(reply.url(), reply);
            // The mapper may have moved, or be a candidate that is news here.
            for (String lead : reply.leads()) {
                if (urls.add(lead)) {
                    Errands.run(() -> replies.add(ask(lead)));
                }
            }
            boolean isLate = System.nanoTime() - endNanos >= 0;
            if (latest.size() == urls.size()
                    && (isLate || latest.values().stream().noneMatch(Reply::isNode))) {
                throw Failure.noCluster(
                        urls.stream()
                                .map(url -> requireNonNull(latest.get(url)))
                                .max(Comparator.comparing(Reply::isNode))
                                .map(
                                        each ->
                                                String.valueOf(
                                                        requireNonNull(each.trouble())
                                                                .getMessage()))
                                .orElseThrow());
            }
            if (!isLate) {
                Errands.run(
                        () -> {
                            LockSupport.parkNanos(scale(PAUSE).toNanos());
                            replies.add(ask(reply.url()));
                        });
            }
        }
    }

    /**
     * The node that has taken over, if the mapper at {@code url} is silent for {@code limit} and
     * one has.
     */
    Optional<String> heirOf(String url, Duration limit) throws Failure, InterruptedException {
        List<Future<Reply>> others =
                pass.candidateUrls().stream()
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
        List<String> leads = List.of();
        try {
            Http.Answer answer = http.send("GET", url + ClusterClient.STATUS);
            isNode = answer.isFromFollower();
            leads = answer.mapperUrls();
            try {
                return new Reply(url, answer.json(ClusterView.class), true, leads, null);
            } finally {
                compareRolls(url, answer.rollVersion());
            }
        } catch (IOException | RuntimeException e) {
            return new Reply(url, null, isNode, leads, e);
        }
    }

    /** So a revocation spreads from any command, and a folder learns of new candidates. */
    private void compareRolls(String url, long version) {
        if (version >= 0 && version != pass.rollVersion()) {
            try {
                pass.adopt(
                        http.send(
                                        "PUT",
                                        url + NodeClient.ROLL,
                                        NodeClient.greeting(pass.signedRoll()))
                                .json(ApiBodies.Greeting.class)
                                .roll());
            } catch (IOException e) {
                // A folder that cannot be written to is told again by each command.
                return;
            }
        }
    }

    /** The mapper's address, and the cluster as it was when that answered. */
    record Found(String url, ClusterView status) {}

    /**
     * What one candidate said. Only the mapper gives a status, and a follower gives leads to it.
     */
    private record Reply(
            String url,
            @Nullable ClusterView status,
            boolean isNode,
            List<String> leads,
            @Nullable Exception trouble) {}
}
