package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.MapVersion;

/** A map, indexed for what one node asks of it. */
final class LocalMap {
    private final MapVersion version;
    private final boolean seated;
    private final boolean hasWork;
    private final Map<String, Peer> peers = new HashMap<>();
    private final Map<String, AssignmentMap.Definition> definitions = new HashMap<>();
    private final Map<String, Assignment> own = new LinkedHashMap<>();
    private final Map<String, Set<String>> readersByMaker = new HashMap<>();
    private final List<AssignmentMap.Copy> copies;
    private final List<AssignmentMap.Delivery> deliveries;
    private final Set<Asset> credited = new LinkedHashSet<>();

    LocalMap(AssignmentMap map, String node, long boot) {
        version = map.version();
        hasWork = !map.assignments().isEmpty();
        map.nodes().forEach(seat -> peers.put(seat.peer().node(), seat.peer()));
        map.jobs().forEach(definition -> definitions.put(definition.job().id(), definition));
        seated =
                map.nodes().stream()
                        .anyMatch(
                                seat ->
                                        seat.seated()
                                                && seat.peer().node().equals(node)
                                                && seat.boot() == boot);
        copies = map.copies().stream().filter(copy -> copy.node().equals(node)).toList();
        deliveries =
                map.deliveries().stream()
                        .filter(each -> seated && each.node().equals(node))
                        .toList();
        Stream.concat(
                        map.assignments().stream().flatMap(each -> each.items().stream()),
                        map.deliveries().stream().flatMap(each -> each.portions().stream()))
                .filter(portion -> portion.holders().contains(node))
                .forEach(portion -> credited.add(portion.asset()));
        for (Assignment assignment : map.assignments()) {
            if (assignment.rankOf(node) < 0 || assignment.isGang()) {
                noteReaders(assignment, node);
            }
            if (seated && assignment.rankOf(node) >= 0) {
                own.put(assignment.id(), assignment);
            }
            for (Assignment.Source source : assignment.inputs()) {
                if (source.digest() != null && source.holders().contains(node)) {
                    credited.add(Asset.output(assignment.task().job(), source.digest()));
                }
            }
        }
    }

    MapVersion version() {
        return version;
    }

    /** This node's assignments, in the order in which they should start. */
    Collection<Assignment> own() {
        return own.values();
    }

    /** Whether the map, knowing all that this node has done, has no place for an assignment. */
    boolean omits(String assignment) {
        return seated && !own.containsKey(assignment);
    }

    /** The holdings that this node should change. */
    List<AssignmentMap.Copy> copies() {
        return copies;
    }

    /** The lots that this node should deliver. */
    List<AssignmentMap.Delivery> deliveries() {
        return deliveries;
    }

    /** The outputs and items that the map tells others to fetch from this node. */
    Set<Asset> credited() {
        return credited;
    }

    /** The other nodes that wait for an assignment's output. */
    Set<String> readersOf(String assignment) {
        return readersByMaker.getOrDefault(assignment, Set.of());
    }

    AssignmentMap.Definition definition(String job) {
        return requireNonNull(definitions.get(job), job);
    }

    /** Whether it takes account of all that this node has done. */
    boolean isSeated() {
        return seated;
    }

    /** Whether any node has an assignment. */
    boolean hasWork() {
        return hasWork;
    }

    Collection<Peer> peers() {
        return peers.values();
    }

    Optional<Peer> peer(String node) {
        return Optional.ofNullable(peers.get(node));
    }

    private void noteReaders(Assignment reader, String self) {
        for (Assignment.Source source : reader.inputs()) {
            if (source.maker() != null) {
                Set<String> readers =
                        readersByMaker.computeIfAbsent(source.maker(), maker -> new TreeSet<>());
                reader.members().forEach(member -> readers.add(member.host()));
                readers.remove(self);
            }
        }
    }
}
