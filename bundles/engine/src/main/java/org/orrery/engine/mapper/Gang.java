package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.model.Outcome;

/** The attempts of one gang's members, which the rest of the mapper sees as a single attempt. */
final class Gang {
    private final Attempt outline;
    private final SortedMap<Integer, Attempt> parts = new TreeMap<>();

    /** A gang whose members share all with {@code any} but their rank and their outcome. */
    Gang(Attempt any) {
        outline = any;
    }

    /** A member's failure, as that of its gang. */
    static Outcome failureOf(Attempt member) {
        Outcome outcome = requireNonNull(member.outcome());
        return outcome.because(
                outcome.blame(),
                "rank " + member.rank() + " on " + member.node() + ": " + outcome.failure());
    }

    void remember(Attempt part) {
        parts.put(part.rank(), part);
    }

    /** Those that have started, by rank. */
    Collection<Attempt> parts() {
        return parts.values();
    }

    Optional<Attempt> part(int rank) {
        return Optional.ofNullable(parts.get(rank));
    }

    boolean hasFullyStarted() {
        return parts.size() == outline.members().size();
    }

    /** The outputs of ranks 1 and up, once all of those have succeeded; none until then. */
    List<Digest> shares() {
        List<Digest> shares =
                parts.tailMap(1).values().stream()
                        .flatMap(part -> Stream.ofNullable(part.output()))
                        .map(Content::digest)
                        .toList();
        return shares.size() == outline.members().size() - 1 ? shares : List.of();
    }

    Stream<Attempt> failed() {
        return parts.values().stream()
                .filter(part -> part.outcome() != null && part.output() == null);
    }

    /** A member whose node, disk or device let it down, and so excuses the failures of the rest. */
    Optional<Attempt> casualty() {
        return failed().filter(
                        part ->
                                requireNonNull(part.outcome()).blame() != Blame.TASK
                                        && part.outcome().blame() != Blame.NOBODY)
                .findFirst();
    }

    /**
     * The gang as one attempt. Rank 0 succeeds only with the outputs of all, so its success is the
     * gang's. A program's failure counts only by a ruling, since it may come of losing a peer.
     */
    Attempt whole(@Nullable Ruling ruling) {
        Attempt lead = parts.get(0);
        if (lead != null && lead.output() != null) {
            return lead;
        }
        if (ruling != null) {
            return ended(ruling.rank(), ruling.outcome());
        }
        Attempt casualty = casualty().orElse(null);
        if (casualty != null) {
            return ended(casualty.rank(), failureOf(casualty));
        }
        return hasFullyStarted() && parts.values().stream().allMatch(part -> part.outcome() != null)
                ? ended(0, Outcome.failed(Blame.NOBODY, "its gang broke up"))
                : open(0);
    }

    private Attempt ended(int rank, Outcome outcome) {
        return open(rank)
                .ended(
                        outcome,
                        0,
                        parts.values().stream().mapToDouble(Attempt::seconds).max().orElse(0));
    }

    private Attempt open(int rank) {
        return new Attempt(
                outline.assignment(),
                outline.task(),
                outline.round(),
                outline.number(),
                outline.mode(),
                outline.members(),
                rank,
                Map.of(),
                null,
                outline.checkpoint(),
                outline.read(),
                part(rank).map(Attempt::hauls).orElse(List.of()),
                outline.startSeconds(),
                0,
                0,
                null);
    }
}
