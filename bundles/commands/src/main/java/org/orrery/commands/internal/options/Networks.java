package org.orrery.commands.internal.options;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.NetworkFile;
import org.orrery.planning.Rates;

/** Reads the network files that commands are given. */
public final class Networks {
    private Networks() {}

    public static NetworkFile read(Path path, Invocation orrery) throws BadInput {
        return orrery.remarked(path, NetworkFile.read(path));
    }

    /**
     * The nodes that a job can be planned on. With no links at all, transfers are taken to be free.
     * With some, a node that is cut off is a slip in a file that was typed, and an everyday matter
     * in a mesh's own graph, of which the largest piece is taken.
     */
    public static Network connected(NetworkFile file, Consumer<String> notes) throws BadInput {
        Network network = file.network();
        List<Node> nodes = network.nodes();
        if (network.links().isEmpty()) {
            return network;
        }
        Rates rates = new Rates(network, 0);
        List<List<Node>> pieces =
                List.copyOf(
                        IntStream.range(0, nodes.size())
                                .boxed()
                                .collect(
                                        Collectors.groupingBy(
                                                node -> firstInReach(rates, node),
                                                TreeMap::new,
                                                Collectors.mapping(
                                                        nodes::get, Collectors.toList())))
                                .values());
        if (pieces.size() == 1) {
            return network;
        }
        String stray = pieces.get(1).get(0).id();
        if (file.origin().isEmpty()) {
            throw file.refusal(
                    stray, "no path of links joins " + stray + " to " + nodes.get(0).id());
        }
        List<Node> largest = Collections.max(pieces, Comparator.comparingInt(List::size));
        notes.accept(
                "the network is in %d pieces; only the largest is used, with %d of its %d nodes"
                        .formatted(pieces.size(), largest.size(), nodes.size()));
        Set<String> kept = largest.stream().map(Node::id).collect(Collectors.toSet());
        return new Network(
                largest,
                network.links().stream().filter(link -> kept.contains(link.one())).toList());
    }

    private static int firstInReach(Rates rates, int node) {
        return IntStream.range(0, node)
                .filter(other -> rates.bytesPerSecond(other, node) > 0)
                .findFirst()
                .orElse(node);
    }
}
