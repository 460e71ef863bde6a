package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.MapVersion;
import org.orrery.api.transport.Peer;

/** A map, indexed for what one node asks of it. */
final class LocalMap {
    private final MapVersion version;
    private final Map<String, Peer> peers = new HashMap<>();
    private final Map<String, AssignmentMap.Definition> definitions = new HashMap<>();
    private final Map<String, Assignment> own = new LinkedHashMap<>();
    private final Map<String, Set<String>> readersByMaker = new HashMap<>();

    LocalMap(AssignmentMap map, String node, long boot) {
        version = map.version();
        map.nodes().forEach(seat -> peers.put(seat.peer().node(), seat.peer()));
        map.jobs().forEach(definition -> definitions.put(definition.job(), definition));
        boolean seated =
                map.nodes().stream()
                        .anyMatch(seat -> seat.peer().node().equals(node) && seat.boot() == boot);
        for (Assignment assignment : map.assignments()) {
            if (assignment.memberOn(node).isEmpty()) {
                noteReaders(assignment);
            } else if (seated) {
                own.put(assignment.id(), assignment);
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

    boolean holds(String assignment) {
        return own.containsKey(assignment);
    }

    /** The other nodes that wait for an assignment's output. */
    Set<String> readersOf(String assignment) {
        return readersByMaker.getOrDefault(assignment, Set.of());
    }

    AssignmentMap.Definition definition(String job) {
        return requireNonNull(definitions.get(job), job);
    }

    Optional<Peer> peer(String node) {
        return Optional.ofNullable(peers.get(node));
    }

    private void noteReaders(Assignment reader) {
        for (Assignment.Source source : reader.inputs()) {
            if (source.maker() != null) {
                Set<String> readers =
                        readersByMaker.computeIfAbsent(source.maker(), maker -> new TreeSet<>());
                reader.members().forEach(member -> readers.add(member.node()));
            }
        }
    }
}
