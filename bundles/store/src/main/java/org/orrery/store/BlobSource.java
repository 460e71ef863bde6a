package org.orrery.store;

import java.io.IOException;
import java.io.OutputStream;
import org.orrery.api.model.Digest;
import org.osgi.annotation.versioning.ConsumerType;

/** Somewhere else that has blobs. It need not be trusted: what it sends is checked. */
@FunctionalInterface
@ConsumerType
public interface BlobSource {
    /** For what must be here already. */
    BlobSource NOWHERE =
            (digest, offset, sink) -> {
                throw new IOException(digest + " is not in this node's store");
            };

    /** Streams a blob from {@code offset} to its end into {@code sink}, which it leaves open. */
    void copy(Digest digest, long offset, OutputStream sink) throws IOException;
}
