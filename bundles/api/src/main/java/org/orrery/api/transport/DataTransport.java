package org.orrery.api.transport;

import java.io.IOException;
import java.io.OutputStream;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Carries files from node to node. A transport also serves its own node's {@link Blobs} to the same
 * transport on other nodes. The host checks what arrives, and resumes what was cut.
 */
@ConsumerType
public interface DataTransport {
    /**
     * Streams a blob from {@code offset} to its end into {@code sink}, which it leaves open.
     *
     * @throws Unreachable if a third node might still get it
     * @throws IOException if the peer lacks it, refuses, falls silent or is cut off, if the sink
     *     throws, or if the thread is interrupted; what was written by then is a true prefix
     */
    void fetch(Peer peer, Digest digest, long offset, OutputStream sink) throws IOException;

    /** The same, by way of a third node, whose transport asks its {@link Relay}. */
    default void fetchThrough(
            Peer third, String holder, Digest digest, long offset, OutputStream sink)
            throws IOException {
        throw new IOException("this transport cannot go through a third node");
    }
}
