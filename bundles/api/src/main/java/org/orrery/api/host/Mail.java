package org.orrery.api.host;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Carries letters from a plug-in on one node to the same plug-in on another, over whichever message
 * bus is installed. Only the cluster's nodes can write or read one. A letter may be lost or
 * overtaken.
 */
@ProviderType
public interface Mail {
    /** The most that a letter holds. */
    int MAX_BYTES = 32 << 10;

    /** Opens a box, in place of any of that name on this node. */
    Box open(String name);

    /** Where the letters for one name arrive. Those that find it full or closed are dropped. */
    @ProviderType
    interface Box extends AutoCloseable {
        /**
         * Sends a letter to the box of the same name on another node.
         *
         * @throws IOException if this node has no bus that works
         */
        void send(String node, byte[] text) throws IOException;

        /** The next letter, unless none comes in time. */
        Optional<Letter> take(Duration limit) throws InterruptedException;

        @Override
        void close();
    }

    /** What a node has sent. */
    record Letter(String sender, byte[] text) {}
}
