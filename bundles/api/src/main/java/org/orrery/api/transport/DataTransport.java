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
     * @throws IOException if the peer lacks it, refuses, falls silent or is cut off, if the sink
     *     throws, or if the thread is interrupted; what was written by then is a true prefix
     */
    void fetch(Peer peer, Digest digest, long offset, OutputStream sink) throws IOException;
}
