package org.orrery.formats.files.internal.imports;

import static java.util.Objects.requireNonNull;
import static org.orrery.formats.files.internal.imports.Translation.list;
import static org.orrery.formats.files.internal.imports.Translation.map;
import static org.orrery.formats.files.internal.imports.Translation.pair;
import static org.orrery.formats.files.internal.imports.Translation.text;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.api.model.Node;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.Units;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Quoting;
import org.orrery.formats.files.internal.syntax.Value;

/** Translates a NetJSON {@code NetworkGraph}, as mesh routers print it. */
final class NetJson {
    /** A cost is a routing metric and no rate, so a perfect link is taken to carry 10 Mbit/s. */
    private static final double PERFECT_BYTES_PER_SECOND = 1_250_000;

    /** What olsrd's fixed-point costs give a perfect link. */
    private static final double FIXED_POINT_ONE = 1024;

    /**
     * No mesh works with half its links worse than this, so its costs are then on some other scale,
     * such as Babel's.
     */
    private static final double WORST_ETX = 32;

    private final Map<String, Place> nodes = new LinkedHashMap<>();
    private final Map<String, Set<String>> ownersByAddress = new HashMap<>();
    private final List<String> remarks = new ArrayList<>();

    private NetJson() {}

    /** A network file of Orrery's own has no {@code type}, and no {@code source} in a link. */
    static boolean isOne(Fields file) {
        Field type = file.optional("type");
        Field links = file.optional("links");
        return (type != null
                        && type.value() instanceof Value.Scalar word
                        && word.text().startsWith("Network"))
                || (links != null
                        && links.value() instanceof Value.Sequence all
                        && !all.items().isEmpty()
                        && all.items().get(0) instanceof Value.Mapping first
                        && first.entries().containsKey("source"));
    }

    static Translation translate(Fields file) throws BadInput {
        Field type = file.optional("type");
        if (type != null && type.text().equals("NetworkCollection")) {
            List<Field> members = file.nonEmptyList("collection");
            if (members.size() > 1) {
                throw members.get(1)
                        .refusal(
                                "this collection holds "
                                        + members.size()
                                        + " documents; give Orrery one NetworkGraph of them");
            }
            return translate(members.get(0).fields("a NetworkGraph"));
        }
        if (type != null && !type.text().equals("NetworkGraph")) {
            throw type.mustBe("NetworkGraph, the one kind of NetJSON that has nodes and links");
        }
        return new NetJson().network(file);
    }

    private Translation network(Fields graph) throws BadInput {
        for (Field node : Limit.NODES.few(graph.nonEmptyList("nodes"), "the network")) {
            declare(node.fields("a node"));
        }
        List<Hop> hops = new ArrayList<>();
        for (Field link : Limit.LINKS.few(graph.list("links"), "the network")) {
            hops.add(hop(link.fields("a link")));
        }
        Aliases ids =
                new Aliases(
                        nodes.keySet(),
                        id ->
                                Names.isValid(id)
                                        && !id.contains(",")
                                        && !id.contains("=")
                                        && !Node.isAnnex(id));
        ids.remark().ifPresent(remarks::add);
        List<Value> written = new ArrayList<>();
        for (Map.Entry<String, Place> node : nodes.entrySet()) {
            written.add(
                    map(
                            node.getValue(),
                            pair("id", text(node.getValue(), ids.idOf(node.getKey())))));
        }
        Place place = graph.mapping().place();
        return new Translation(
                map(
                        place,
                        pair("nodes", list(place, written)),
                        pair("links", list(place, links(hops, ids)))),
                new Origin("NetJSON", remarks, hops.size(), Map.of()));
    }

    private void declare(Fields node) throws BadInput {
        Field id = node.required("id");
        Place first = nodes.putIfAbsent(id.text(), id.place());
        if (first != null) {
            throw id.place().duplicate("node id " + quote(id.text()), first);
        }
        for (Field address : node.list("local_addresses")) {
            ownersByAddress
                    .computeIfAbsent(address.text(), any -> new LinkedHashSet<>())
                    .add(id.text());
        }
    }

    private Hop hop(Fields link) throws BadInput {
        Field words = link.optional("cost_text");
        return new Hop(
                link.mapping().place(),
                end(link.required("source")),
                end(link.required("target")),
                link.find("cost", Numbers::cost).orElse(null),
                words == null
                        ? 0
                        : Units.bitRate(words.text()).map(BigDecimal::doubleValue).orElse(0.0));
    }

    /** A link may name a node by any of its addresses. */
    private String end(Field end) throws BadInput {
        Set<String> owners = ownersByAddress.get(end.text());
        if (owners == null || nodes.containsKey(end.text())) {
            return end.knownNode(nodes.keySet());
        }
        if (owners.size() > 1) {
            throw end.refusal(
                    quote(end.text())
                            + " is an address of "
                            + Aliases.some(owners.stream().map(Quoting::quote).toList())
                            + "; name the node by its id");
        }
        return owners.iterator().next();
    }

    /**
     * A router takes the best of several links one way, and a transfer is as slow as the worse way.
     */
    private List<Value> links(List<Hop> hops, Aliases ids) throws BadInput {
        double perfectCost = perfectCost(hops);
        Map<List<String>, Double> ratesOneWay = new HashMap<>();
        hops.forEach(
                hop ->
                        ratesOneWay.merge(
                                List.of(hop.source(), hop.target()),
                                hop.bytesPerSecond(perfectCost),
                                Math::max));
        Set<Set<String>> joined = new HashSet<>();
        List<Value> links = new ArrayList<>();
        for (Hop hop : hops) {
            if (!hop.source().equals(hop.target())
                    && joined.add(Set.of(hop.source(), hop.target()))) {
                double there = requireNonNull(ratesOneWay.get(List.of(hop.source(), hop.target())));
                double rate =
                        Math.min(
                                there,
                                ratesOneWay.getOrDefault(
                                        List.of(hop.target(), hop.source()), there));
                Place at = hop.place();
                links.add(
                        map(
                                at,
                                pair(
                                        "between",
                                        list(
                                                at,
                                                List.of(
                                                        text(at, ids.idOf(hop.source())),
                                                        text(at, ids.idOf(hop.target()))))),
                                pair("bytesPerSecond", text(at, Math.max(1, Math.round(rate))))));
            }
        }
        if (links.size() < hops.size()) {
            remarks.add(
                    "its "
                            + hops.size()
                            + " links join "
                            + links.size()
                            + (links.size() == 1 ? " pair" : " pairs")
                            + " of nodes");
        }
        if (hops.stream().anyMatch(hop -> hop.statedBytesPerSecond() == 0)) {
            remarks.add(
                    "a link that states no rate is taken to carry 10 Mbit/s at a cost of "
                            + Math.round(perfectCost)
                            + ", and half of that at twice the cost");
        }
        return links;
    }

    /**
     * One link, one way.
     *
     * @param statedBytesPerSecond 0 unless its {@code cost_text} is a rate
     */
    private record Hop(
            Place place,
            String source,
            String target,
            @Nullable Double cost,
            double statedBytesPerSecond) {
        double bytesPerSecond(double perfectCost) {
            return statedBytesPerSecond > 0
                    ? statedBytesPerSecond
                    : PERFECT_BYTES_PER_SECOND
                            / (cost == null ? 1 : Math.max(1, cost / perfectCost));
        }
    }

    /**
     * Most links of a mesh are sound, so the middle one tells which scale it has. A few may cost
     * less than 1 on that, as a cable does in olsrd.
     */
    private static double perfectCost(List<Hop> hops) {
        double[] costs =
                hops.stream()
                        .flatMap(hop -> Stream.ofNullable(hop.cost()))
                        .mapToDouble(cost -> cost)
                        .sorted()
                        .toArray();
        double middle = costs.length == 0 ? 1 : costs[(costs.length - 1) / 2];
        if (middle >= FIXED_POINT_ONE && middle <= WORST_ETX * FIXED_POINT_ONE) {
            return FIXED_POINT_ONE;
        }
        return middle > WORST_ETX ? middle : 1;
    }
}
