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
     * Reads a blob from {@code offset} on. If it is missing or damaged, the node checks all that it
     * is thought to have.
     *
     * @throws java.nio.file.NoSuchFileException if it is not here
     */
    InputStream open(Digest digest, long offset) throws IOException;

    /**
     * Stores all of {@code bytes}.
     *
     * @throws Mismatch if they do not have this digest; nothing is kept then
     */
    void put(Digest digest, InputStream bytes) throws IOException;

    /** Bytes are not what their digest says, which is the fault of their source. */
    final class Mismatch extends IOException {
        private static final long serialVersionUID = 1L;

        public Mismatch(Digest digest) {
            super("the bytes given for " + digest + " do not have that digest");
        }
    }
}
