package org.orrery.commands.internal.local;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.orrery.api.host.Role;
import org.orrery.api.model.Names;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.wire.Json;
import org.orrery.security.Roll;

/**
 * The content of {@code cluster.json}: the nodes that run on this machine.
 *
 * @param deployed whether they have joined by invitation. Otherwise they are all that there are,
 *     and {@code up} shapes them
 */
record Roster(int format, boolean deployed, List<Entry> nodes) {
    static final int FORMAT = 1;
    static final String LOOPBACK = "127.0.0.1";

    Roster {
        Json.requireFormat(format, FORMAT);
        nodes = List.copyOf(nodes);
    }

    static Roster deployed(List<Entry> nodes) {
        return new Roster(FORMAT, true, nodes);
    }

    Optional<Entry> find(String id) {
        return nodes.stream().filter(node -> node.id().equals(id)).findAny();
    }

    /** The node that a user has named. */
    Entry require(String id) throws Failure {
        return find(id).orElseThrow(
                        () -> Failure.noSuchNode(id, nodes.stream().map(Entry::id).toList()));
    }

    /** In the order of the nodes. */
    List<Roll.Candidate> candidates() {
        return nodes.stream().filter(Entry::isCandidate).map(Entry::asCandidate).toList();
    }

    Roster without(String id) {
        return new Roster(
                format, deployed, nodes.stream().filter(node -> !node.id().equals(id)).toList());
    }

    /**
     * With a node in place of any that has its name or its port, such as one that was revoked. It
     * comes first.
     */
    Roster with(Entry node) {
        Stream<Entry> others =
                nodes.stream()
                        .filter(
                                other ->
                                        !other.id().equals(node.id())
                                                && other.port() != node.port());
        return new Roster(format, deployed, Stream.concat(Stream.of(node), others).toList());
    }

    /**
     * One node.
     *
     * @param hosts those that an operator has stated for it
     * @param brokerPort 0 if it runs no broker
     * @param consolePort 0 if it has no console
     */
    record Entry(
            Shape shape, Role role, List<String> hosts, int port, int brokerPort, int consolePort) {
        Entry {
            Names.require(shape.id());
            hosts = List.copyOf(hosts);
        }

        String id() {
            return shape.id();
        }

        /** Where it is reached from its own machine. */
        Peer nearby() {
            return new Peer(id(), List.of("https://" + LOOPBACK + ":" + port));
        }

        boolean isCandidate() {
            return role == Role.CANDIDATE;
        }

        /** A worker installs its console when that is first opened. */
        boolean hasConsoleAtBoot() {
            return consolePort > 0 && isCandidate();
        }

        Roll.Candidate asCandidate() {
            return new Roll.Candidate(id(), hosts, port, brokerPort);
        }
    }
}
