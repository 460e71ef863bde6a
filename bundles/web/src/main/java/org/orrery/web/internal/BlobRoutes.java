package org.orrery.web.internal;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.regex.Matcher;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Relay;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;

/** The routes under {@code /v1/blobs}, by which users bring files and fetch results. */
final class BlobRoutes {
    private final Control control;
    private final Blobs blobs;
    private final Relay relay;

    BlobRoutes(Control control, Blobs blobs, Relay relay) {
        this.control = control;
        this.blobs = blobs;
        this.relay = relay;
    }

    void find(Matcher path, Exchange exchange) throws Refusal, IOException {
        Digest digest = new Digest(path.group(1));
        if (!control.renewUpload(digest)) {
            throw missing(digest);
        }
        exchange.done();
    }

    void get(Matcher path, Exchange exchange) throws Refusal, IOException {
        Digest digest = new Digest(path.group(1));
        long offset = exchange.byteCount("offset");
        Optional<String> holder = exchange.parameter("holder");
        try {
            if (holder.isPresent()) {
                relay.copy(holder.get(), digest, offset, exchange.stream());
            } else {
                exchange.stream(blobs.open(digest, offset));
            }
        } catch (NoSuchFileException e) {
            throw missing(digest);
        }
    }

    void put(Matcher path, Exchange exchange) throws IOException {
        blobs.put(new Digest(path.group(1)), exchange.body());
        exchange.done();
    }

    private static Refusal missing(Digest digest) {
        return new Refusal(Refusal.Kind.UNKNOWN, "this node has no blob " + digest);
    }
}
