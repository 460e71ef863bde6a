package org.orrery.api.host;

import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import org.orrery.api.model.Digest;
import org.osgi.annotation.versioning.ProviderType;

/** Files kept under the digest of their bytes. Only whole, checked files are ever visible. */
@ProviderType
public interface Blobs {
    /** The size of a blob in bytes, if it is here. */
    OptionalLong size(Digest digest) throws IOException;

    /**
     * Reads a blob from {@code offset} on.
     *
     * @throws NoSuchFileException if it is not here
     */
    InputStream open(Digest digest, long offset) throws IOException;

    /**
     * Stores all of {@code bytes}.
     *
     * @throws IOException if they do not have this digest; nothing is kept then
     */
    void put(Digest digest, InputStream bytes) throws IOException;
}
