package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.FileFaults;
import org.orrery.protocol.cluster.JobView;
import org.orrery.store.Trees;

/** Brings one result to a folder, from the first of its holders that can supply it whole. */
final class Download {
    /** Long enough for a new mapper on a LAN to hear which nodes hold what. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Http http;
    private final SmallBlobs small;
    private final Supplier<String> mapper;
    private final JobView.Result result;
    private final Path into;

    Download(
            Http http,
            SmallBlobs small,
            Supplier<String> mapper,
            JobView.Result result,
            Path into) {
        this.http = http;
        this.small = small;
        this.mapper = mapper;
        this.result = result;
        this.into = into;
    }

    static String outOfReach(Peer node, Failure cause) {
        return node.node()
                + ", and "
                + cause.getMessage()
                + "; 'orrery up' on its machine restarts a node that has died";
    }

    /** While no holder is in reach, it looks at the job again for others. */
    void run(Look look) throws IOException, InterruptedException {
        long endNanos = System.nanoTime() + http.scale(PATIENCE).toNanos();
        Optional<Failure> failure = tryEach(result.holders());
        while (failure.isPresent()) {
            if (!failure.get().isOutOfReach() || System.nanoTime() - endNanos >= 0) {
                throw failure.get();
            }
            Thread.sleep(PAUSE.toMillis());
            // Both sides of a partition may have ended the job, and their results must not be
            // mixed.
            failure =
                    tryEach(
                            look.now().results().stream()
                                    .filter(each -> each.output().equals(result.output()))
                                    .flatMap(each -> each.holders().stream())
                                    .distinct()
                                    .toList());
        }
    }

    private Optional<Failure> tryEach(List<Peer> holders) {
        String what = "the result of " + result.task();
        Failure failure =
                Failure.noCluster(
                        what
                                + " is on no node in reach; 'orrery up' restarts those that have died");
        for (Way way : ways(holders)) {
            Peer holder = way.holder();
            try {
                Trees.download(
                        result.output().digest(),
                        (blob, offset, sink) -> copy(way, blob, offset, sink),
                        into);
                return Optional.empty();
            } catch (Failure e) {
                failure =
                        way.isStraight()
                                ? Failure.noCluster(what + " is on " + outOfReach(holder, e))
                                : failure;
            } catch (IOException e) {
                failure =
                        Failure.failed(
                                what
                                        + " cannot be brought from "
                                        + holder.node()
                                        + " to "
                                        + into
                                        + ": "
                                        + FileFaults.cause(e));
            }
        }
        return Optional.of(failure);
    }

    /** What cannot be had straight from a holder may be passed on by the mapper's node. */
    private static List<Way> ways(List<Peer> holders) {
        return Stream.of(true, false)
                .flatMap(isStraight -> holders.stream().map(holder -> new Way(holder, isStraight)))
                .toList();
    }

    private void copy(Way way, Digest blob, long offset, OutputStream sink) throws IOException {
        if (small.copy(blob, offset, sink)) {
            return;
        }
        String path = Http.blobPath(blob) + "?offset=" + offset;
        Http.Answer answer =
                way.isStraight()
                        ? http.send("GET", way.holder(), path)
                        : http.send(
                                "GET",
                                mapper.get()
                                        + path
                                        + "&holder="
                                        + URLEncoder.encode(way.holder().node(), UTF_8));
        try (InputStream body = answer.body()) {
            small.relay(blob, body, sink);
        }
    }

    private record Way(Peer holder, boolean isStraight) {}

    /** Asks the mapper about the job. */
    interface Look {
        JobView now() throws IOException, InterruptedException;
    }
}
