package org.orrery.commands.internal.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.orrery.api.model.Digest;
import org.orrery.store.Parcel;

/**
 * Brings some files to a node, and keeps them there until a request has claimed them. A node spares
 * a blob that nothing claims only for 10 minutes after its last {@code PUT} or {@code HEAD}.
 */
final class Upload {
    /** It leaves room for a renewal that fails, and for a slow one. */
    private static final Duration RENEWAL = Duration.ofMinutes(3);

    private final Http http;
    private final String node;
    private final List<Parcel> parcels;
    private final Duration renewal;
    private final Collection<Digest> arrived = new ConcurrentLinkedQueue<>();

    Upload(Http http, String node, List<Parcel> parcels, Duration renewal) {
        this.http = http;
        this.node = node;
        this.parcels = parcels;
        this.renewal = renewal;
    }

    static Upload of(Http http, String node, List<Parcel> parcels) {
        return new Upload(http, node, parcels, RENEWAL);
    }

    /** Sends the blobs that the node lacks, and then the request that claims them. */
    <T> T before(MapperLine.Request<T> claim) throws IOException {
        Future<Void> renewing = Errands.start(this::renewUntilInterrupted);
        try {
            for (Parcel parcel : parcels) {
                for (Digest blob : parcel.blobs()) {
                    if (!http.send("HEAD", url(blob)).isSuccess()) {
                        http.send("PUT", url(blob), parcel.open(blob), parcel.size(blob))
                                .body()
                                .close();
                    }
                    arrived.add(blob);
                }
            }
            return claim.to(node);
        } finally {
            renewing.cancel(true);
        }
    }

    private Void renewUntilInterrupted() throws InterruptedException {
        long dueNanos = System.nanoTime();
        while (true) {
            dueNanos += renewal.toNanos();
            TimeUnit.NANOSECONDS.sleep(dueNanos - System.nanoTime());
            for (Digest blob : List.copyOf(arrived)) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                try {
                    http.send("HEAD", url(blob));
                } catch (IOException outOfReach) {
                    // The upload finds that out by itself, and the claim any blob that has lapsed.
                    break;
                }
            }
        }
    }

    private String url(Digest blob) {
        return node + Http.blobPath(blob);
    }
}
