package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.guard.Plugin;

/**
 * One way to a node's store.
 *
 * @param third null to go straight there
 */
public record Way(Plugin<DataTransport> transport, Peer holder, @Nullable Peer third) {
    /**
     * As {@link DataTransport#fetch}, but a transport that is silent for {@code patience} is given
     * up.
     */
    public void fetch(Digest digest, long offset, OutputStream sink, Duration patience)
            throws IOException {
        Vigil vigil = new Vigil(sink);
        transport.call(
                patience,
                vigil::hasMoved,
                service -> {
                    if (third == null) {
                        service.fetch(holder, digest, offset, vigil);
                    } else {
                        service.fetchThrough(third, holder.node(), digest, offset, vigil);
                    }
                    return true;
                });
    }
}
