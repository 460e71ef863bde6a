package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Node;
import org.orrery.api.transport.Peer;
import org.orrery.engine.membership.Pulse;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Vitals;

/** What the mapper knows of one member. */
final class Attendee {
    /** The lost votes at which a node is set aside. */
    static final int MAX_STRIKES = 3;

    /** The way into the cluster. A node that is lost, restarts or strays goes it again. */
    enum Standing {
        /** An earlier mapper knew it, and it has not reported to this one yet. */
        AWAITED,
        /** It is telling what it has done. */
        ARRIVING,
        /** It has told all, but may still be starting what another map assigned to it. */
        HEARD_OUT,
        /** It starts nothing until it is seated. */
        HALTED,
        /** Maps take account of all that it has done. */
        SEATED,
        LOST
    }

    final String id;

    /** Running attempts that have been weighed against the mapper's own since it arrived. */
    final Set<String> weighed = new HashSet<>();

    Offer offer;
    Standing standing;

    /** Until when the mapper holds back other jobs' work for it to be halted. */
    long awaitedUntilNanos;

    /** The first map that has it unseated since it arrived. */
    @Nullable MapVersion unseatedIn;

    /** When a broker published its will, unless it has been heard since. */
    @Nullable Long willAtNanos;

    /** Its vitals when they last called for a new plan. */
    @Nullable Vitals plannedFor;

    /** When it last arrived or was lost. */
    long unsettledAtNanos;

    /** How often it has been outvoted since its record was last cleared. */
    int strikes;

    /** Null until it has reported to this mapper. */
    @Nullable Visit visit;

    private Peer peer;

    Attendee(Offer offer, Standing standing, int strikes, long nowNanos) {
        this.strikes = strikes;
        this.unsettledAtNanos = nowNanos;
        this.id = offer.node().id();
        this.offer = offer;
        this.peer = new Peer(id, offer.urls());
        this.standing = standing;
    }

    boolean isPresent() {
        return standing != Standing.AWAITED && standing != Standing.LOST;
    }

    boolean isSeated() {
        return standing == Standing.SEATED;
    }

    /** Whether it takes new work, or files. */
    boolean isOpen() {
        return isPresent() && offer.node().isOpen();
    }

    /** The last report of a node that has made one. */
    Report report() {
        return requireNonNull(visit).report;
    }

    /** What it last measured of itself, if it is there and has said. */
    @Nullable Vitals vitals() {
        return isPresent() ? report().vitals() : null;
    }

    /** The exchange with a node that has reported. */
    Correspondence correspondence() {
        return requireNonNull(visit).correspondence;
    }

    /** Whether the node has told of the end of every attempt that it does not run. */
    boolean isCertainlyRidOf(String assignment) {
        return isPresent() && correspondence().isCurrent() && !report().work().occupies(assignment);
    }

    /** One object for as long as it holds, since the view of a job names it for each task. */
    Peer peer() {
        if (!peer.urls().equals(offer.urls())) {
            peer = new Peer(id, offer.urls());
        }
        return peer;
    }

    /** The node as schedulers see it. */
    Node node() {
        Node node = onceSeated();
        return isSeated() || !node.isOpen() ? node : node.closed("it is joining");
    }

    /** Its annexes as they see them, which take no work while the node takes none. */
    List<Node> annexes() {
        if (offer.annexes().isEmpty()) {
            return List.of();
        }
        String closed = node().closedBecause();
        Map<String, Double> learnt = visit == null ? Map.of() : report().work().queueSeconds();
        return offer.annexes().stream()
                .map(annex -> annex.queueing(learnt.getOrDefault(annex.id(), annex.queueSeconds())))
                .map(
                        annex ->
                                closed == null
                                        ? annex
                                        : annex.closed(id + " takes no new work: " + closed))
                .toList();
    }

    /** The node and its annexes. */
    Stream<Node> nodes() {
        return Stream.concat(Stream.of(node()), annexes().stream());
    }

    /** The node as they will see it when it has joined. */
    Node onceSeated() {
        return strikes < MAX_STRIKES
                ? offer.node()
                : offer.node()
                        .closed(
                                "it was outvoted %d times, and is set aside until 'restore %s'"
                                        .formatted(strikes, id));
    }

    NodeView.State state(long nowNanos) {
        if (standing == Standing.LOST) {
            return NodeView.State.LOST;
        }
        return visit == null || willAtNanos != null || visit.pulse.isLate(nowNanos)
                ? NodeView.State.SUSPECT
                : NodeView.State.UP;
    }

    /** One boot of the node. */
    static final class Visit {
        final Pulse pulse;
        final Correspondence correspondence;
        Report report;

        Visit(Report first, Pulse pulse, Correspondence correspondence) {
            this.report = first;
            this.pulse = pulse;
            this.correspondence = correspondence;
        }
    }

    /** Whether it has reported that any of these is out of its reach. */
    boolean cannotFetch(Predicate<Asset> isWanted) {
        return report().work().unreachable().stream().anyMatch(isWanted);
    }
}
