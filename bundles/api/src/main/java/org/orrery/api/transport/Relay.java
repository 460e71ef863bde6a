package org.orrery.api.transport;

import java.io.IOException;
import java.io.OutputStream;
import org.orrery.api.model.Digest;
import org.osgi.annotation.versioning.ProviderType;

/** Lets a transport pass on another node's blobs, for a caller that cannot reach that node. */
@ProviderType
public interface Relay {
    /**
     * As {@link DataTransport#fetch}, straight from the node {@code holder}. Nothing is stored on
     * the way.
     */
    void copy(String holder, Digest digest, long offset, OutputStream sink) throws IOException;
}
