package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Network;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.Weather;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.network.NetworkReader;
import org.orrery.formats.files.internal.syntax.Places;

/**
 * A valid network file: the network, which need not be connected, and where each node was written.
 */
public final class NetworkFile implements UserFile {
    private final Network network;
    private final Weather weather;
    private final Places nodes;

    private final @Nullable Origin origin;

    private NetworkFile(NetworkReader.Result read, @Nullable Origin origin) {
        this.origin = origin;
        network = read.network();
        weather = read.weather();
        nodes = read.nodes();
    }

    /** Reads a network file. */
    public static NetworkFile read(Path file) throws BadInput {
        return of(Document.read(file));
    }

    static NetworkFile of(Document document) throws BadInput {
        return new NetworkFile(NetworkReader.read(document), document.origin().orElse(null));
    }

    /** The nodes and links, in the file's order. */
    public Network network() {
        return network;
    }

    @Override
    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    /** What goes wrong when the network is simulated. */
    public Weather weather() {
        return weather;
    }

    /** An error placed where the node was written. */
    public BadInput refusal(String nodeId, String cause) {
        return nodes.of(nodeId).refusal(cause);
    }
}
