package org.orrery.formats.files.internal.network;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.orrery.api.model.Device;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Weather;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.FileKind;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Places;

/** Reads a network file into the model. */
public final class NetworkReader {
    private static final Keys NETWORK =
            new Keys("a network", List.of("nodes", "links", "messages", "faults", "loads"));
    private static final Keys NODE =
            new Keys(
                    "a node",
                    List.of(
                            "id",
                            "speed",
                            "slots",
                            "memory",
                            "labels",
                            "devices",
                            "reconfigureSeconds"));
    private static final Keys LINK = new Keys("a link", List.of("between", "bytesPerSecond"));

    /** Each is named in every report of its node. */
    private static final int MAX_FPGAS = 64;

    /** A network, and where its nodes were written. */
    public record Result(Network network, Weather weather, Places nodes) {}

    private final Map<String, Place> nodePlaces = new HashMap<>();
    private final Map<Set<String>, Place> linkPlaces = new HashMap<>();

    private NetworkReader() {}

    /** Reads a network, which need not be connected. */
    public static Result read(Document document) throws BadInput {
        FileKind.NETWORK.require(document);
        Fields network = NETWORK.read(document.root());
        NetworkReader reader = new NetworkReader();
        List<Node> nodes = new ArrayList<>();
        for (Field node : Limit.NODES.few(network.nonEmptyList("nodes"), "the network")) {
            nodes.add(reader.node(NODE.read(node)));
        }
        List<Link> links = new ArrayList<>();
        for (Field link : Limit.LINKS.few(network.list("links"), "the network")) {
            links.add(reader.link(LINK.read(link)));
        }
        return new Result(
                new Network(nodes, links),
                new WeatherReader(nodes.stream().map(Node::id).toList(), document.heap())
                        .read(network, new LoadReader(nodes, document).read(network)),
                new Places(document.start(), reader.nodePlaces));
    }

    private Node node(Fields node) throws BadInput {
        Field idField = node.required("id");
        String id = Identifiers.computer(idField);
        Place first = nodePlaces.putIfAbsent(id, idField.place());
        if (first != null) {
            throw idField.place().duplicate("node id " + quote(id), first);
        }
        Set<String> labels = new HashSet<>();
        for (Field label : node.list("labels")) {
            labels.add(Identifiers.label(label));
        }
        Field speed = node.optional("speed");
        Node plain =
                new Node(id, speed == null ? 1 : Numbers.positive(speed), capacity(node), labels);
        return plain.with(fpgas(node, plain.capacity().devices().getOrDefault(Device.FPGA, 0)));
    }

    private static List<Device> fpgas(Fields node, int count) throws BadInput {
        if (count > MAX_FPGAS) {
            throw node.required("devices")
                    .refusal("a node may have " + MAX_FPGAS + " FPGAs at most");
        }
        double seconds = node.read("reconfigureSeconds", Numbers::seconds, 0.0);
        return IntStream.range(0, count)
                .mapToObj(Integer::toString)
                .map(name -> new Device(Device.FPGA, name, name, null, seconds, 0, null))
                .toList();
    }

    private static Resources capacity(Fields node) throws BadInput {
        Field slots = node.optional("slots");
        Field memory = node.optional("memory");
        Map<String, Integer> devices = new HashMap<>();
        for (Field.Pair device : node.pairs("devices")) {
            devices.put(Identifiers.deviceKind(device.key()), Numbers.count(device.value(), 0));
        }
        return new Resources(
                slots == null ? 1 : Numbers.count(slots, 0),
                memory == null ? Resources.UNLIMITED_MEMORY : Numbers.bytes(memory),
                devices);
    }

    private Link link(Fields link) throws BadInput {
        Field between = link.required("between");
        List<Field> ends = between.list();
        if (ends.size() != 2) {
            throw between.refusal("'between' must name two nodes, but names " + ends.size());
        }
        String one = ends.get(0).knownNode(nodePlaces.keySet());
        String other = ends.get(1).knownNode(nodePlaces.keySet());
        if (one.equals(other)) {
            throw between.refusal("a link cannot join " + quote(one) + " to itself");
        }
        Place first = linkPlaces.putIfAbsent(Set.of(one, other), between.place());
        if (first != null) {
            throw between.place()
                    .duplicate("link between " + quote(one) + " and " + quote(other), first);
        }
        return new Link(one, other, Numbers.bytesPerSecond(link.required("bytesPerSecond")));
    }
}
