package org.orrery.engine.rollout;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;

/**
 * Takes a rollout from node to node. Once every node that is there has checked the file, one tries
 * it, then the rest, and the mapper's own last. The nodes judge themselves, and a new mapper goes
 * on from the record and their reports. Not thread-safe.
 */
public final class Marshal {
    private final String self;
    private final Duration patience;

    /** Since when each trouble has held the rollout up. */
    private final Map<Trouble, Long> troubledAtNanos = new HashMap<>();

    /**
     * For the mapper on the node {@code self}, which waits so long for a node that makes no
     * headway.
     */
    public Marshal(String self, Duration patience) {
        this.self = self;
        this.patience = patience;
    }

    /** What is to become of an open rollout now, which may be nothing new. */
    public Rollout advance(Rollout rollout, List<Participant> members, long nowNanos) {
        List<Participant> nodes =
                members.stream().filter(node -> rollout.upgrade().concerns(node.id())).toList();
        for (Participant node : nodes) {
            if (node.isAt(rollout, Stage.FAILED)) {
                return rollout.failed(node.id() + ": " + requireNonNull(node.uptake()).cause());
            }
        }
        // The upgrade may be what has cut this node off, and then the others are to decide.
        if (!self.equals(rollout.soloist())
                && members.stream().filter(node -> !node.isAway()).count() < 2) {
            troubledAtNanos.clear();
            return rollout;
        }
        boolean isProven = nodes.stream().anyMatch(node -> node.vouchesFor(rollout));
        Set<String> givenUp = new HashSet<>();
        for (Trouble trouble : overdue(rollout, nodes, nowNanos)) {
            if (!trouble.isSilence() || !isProven) {
                return rollout.failed(trouble.node() + ": " + trouble.account());
            }
            givenUp.add(trouble.node());
        }
        return proceed(
                rollout,
                nodes.stream().filter(node -> !givenUp.contains(node.id())).toList(),
                isProven);
    }

    private Rollout proceed(Rollout rollout, List<Participant> nodes, boolean isProven) {
        List<Participant> waiting = new ArrayList<>();
        for (Participant node : nodes) {
            if (rollout.admitted().contains(node.id())) {
                if (!node.vouchesFor(rollout)) {
                    return rollout;
                }
            } else if (!node.isAway()) {
                // One that is further on was admitted by a mapper that fell before it told this
                // one.
                if (!node.isAt(rollout, Stage.READY, Stage.TRYING, Stage.PASSED, Stage.APPLIED)) {
                    return rollout;
                }
                waiting.add(node);
            }
        }
        if (waiting.isEmpty()) {
            return isProven ? rollout.committed() : rollout.failed("none of its nodes is in reach");
        }
        List<String> next =
                waiting.stream()
                        .filter(node -> !node.id().equals(self))
                        .sorted(Comparator.comparing(Participant::isCandidate))
                        .map(Participant::id)
                        .limit(isProven ? waiting.size() : 1)
                        .toList();
        return rollout.admitting(next.isEmpty() ? List.of(self) : next);
    }

    private List<Trouble> overdue(Rollout rollout, List<Participant> nodes, long nowNanos) {
        List<Trouble> troubles =
                nodes.stream()
                        .flatMap(
                                node ->
                                        whyStuck(rollout, node)
                                                .map(
                                                        why ->
                                                                new Trouble(
                                                                        rollout.id(),
                                                                        node.id(),
                                                                        node.isAway(),
                                                                        why))
                                                .stream())
                        .toList();
        troubledAtNanos.keySet().retainAll(troubles);
        return troubles.stream()
                .filter(
                        trouble ->
                                nowNanos
                                                - troubledAtNanos.computeIfAbsent(
                                                        trouble, first -> nowNanos)
                                        >= patience.toNanos())
                .toList();
    }

    /** A transfer may take any time, and a node bounds its own trial. */
    private static Optional<String> whyStuck(Rollout rollout, Participant node) {
        boolean isAdmitted = rollout.admitted().contains(node.id());
        Uptake uptake = node.uptake();
        if (node.isAway()) {
            return Optional.of("it has not been heard since its trial began")
                    .filter(any -> isAdmitted);
        }
        if (uptake != null && uptake.stage() == Stage.FETCHING) {
            return Optional.of("it cannot get the file from any node")
                    .filter(any -> uptake.cause() != null);
        }
        if (node.uptakeOf(rollout).isEmpty() || (isAdmitted && node.isAt(rollout, Stage.READY))) {
            return Optional.of("it does not take up the upgrade");
        }
        return Optional.empty();
    }

    private record Trouble(String rollout, String node, boolean isSilence, String account) {}
}
