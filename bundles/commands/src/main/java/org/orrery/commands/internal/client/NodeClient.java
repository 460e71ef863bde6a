package org.orrery.commands.internal.client;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Checkup;

/** What each node answers for itself, with or without a mapper. */
public final class NodeClient {
    static final String ROLL = "/v1/roll";

    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Http http;

    public NodeClient(Pass pass) {
        http = new Http(pass, SILENCE);
    }

    static byte[] greeting(String signedRoll) {
        return Json.bytes(new ApiBodies.Greeting(signedRoll, List.of()));
    }

    /** How a node fares. */
    public Checkup checkup(Peer node) throws IOException {
        return http.send("GET", node, "/v1/node").json(Checkup.class);
    }

    /** The same, if it answers. */
    public Optional<Checkup> checkupIfUp(Peer node) {
        try {
            return Optional.of(checkup(node));
        } catch (IOException notUp) {
            return Optional.empty();
        }
    }

    /**
     * Hands a roll to some nodes, all at once, and returns the names of those that have taken it.
     */
    public Set<String> tell(List<Peer> nodes, String signedRoll)
            throws IOException, InterruptedException {
        return Errands.each(
                        nodes,
                        node ->
                                takes(node, signedRoll)
                                        ? Stream.of(node.node())
                                        : Stream.<String>empty())
                .stream()
                .flatMap(name -> name)
                .collect(Collectors.toSet());
    }

    private boolean takes(Peer node, String signedRoll) {
        try {
            http.send("PUT", node, ROLL, greeting(signedRoll)).bytes();
            return true;
        } catch (IOException outOfReach) {
            return false;
        }
    }
}
