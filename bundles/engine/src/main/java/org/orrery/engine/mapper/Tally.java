package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Task;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Outcome;

/** The replicas of one poll that read the same inputs, and what they come to. */
final class Tally {
    private final TaskRun task;
    private final List<Attempt> replicas;
    private final List<Attempt> votes = new ArrayList<>();
    private final boolean isOfOneNode;

    private Tally(TaskRun task, List<Attempt> replicas) {
        this.task = task;
        this.replicas =
                replicas.stream()
                        .sorted(
                                Comparator.comparingInt(Attempt::number)
                                        .thenComparing(Attempt::assignment))
                        .toList();
        int retries = task.task.retries();
        for (Attempt replica : this.replicas) {
            Outcome outcome = replica.outcome();
            // A failure that no retry makes good is a vote for nothing.
            if (outcome != null
                    && (outcome.output() != null
                            || (outcome.blame() == Blame.TASK && --retries < 0))) {
                votes.add(replica);
            }
        }
        isOfOneNode = votes.stream().map(Attempt::node).distinct().count() == 1;
        if (!isOfOneNode) {
            Set<String> voters = new HashSet<>();
            votes.removeIf(vote -> !voters.add(vote.node()));
        }
    }

    static List<Tally> all(TaskRun task) {
        return task.attempts.stream()
                .collect(
                        Collectors.groupingBy(
                                Tally::subject, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(replicas -> new Tally(task, replicas))
                .toList();
    }

    static Tally of(TaskRun task, Attempt replica) {
        return new Tally(
                task,
                task.attempts.stream()
                        .filter(each -> subject(each).equals(subject(replica)))
                        .toList());
    }

    /** Any of the replicas, for the poll, mode, round and inputs that they share. */
    Attempt sample() {
        return replicas.get(0);
    }

    boolean includes(Attempt attempt) {
        return subject(attempt).equals(subject(sample()));
    }

    /** One for each node, unless all are of one node. */
    List<Attempt> votes() {
        return votes;
    }

    List<Attempt> running() {
        return replicas.stream()
                .filter(each -> each.outcome() == null && task.lease(each.assignment()).isPresent())
                .toList();
    }

    /** How many have voted or are about to. */
    int turnout() {
        return votes.size() + running().size();
    }

    Set<String> voters() {
        return Stream.concat(votes.stream(), running().stream())
                .map(Attempt::node)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    boolean isOfOneNode() {
        return isOfOneNode;
    }

    /**
     * How many more runs would complete it. A third settles a mismatch, and nothing outweighs two
     * failures.
     */
    int lacking() {
        long failures = votes.stream().filter(vote -> vote.output() == null).count();
        boolean isSplit = failures > 0 || outputs().size() > 1;
        return failures > 1
                ? 0
                : Math.max(0, (isSplit ? Task.MAX_REPLICAS : task.task.replicas()) - turnout());
    }

    /** The output that most of the successes agree on, if there are two of those at least. */
    Optional<Digest> winner() {
        Map<Digest, Long> outputs = outputs();
        long successes = outputs.values().stream().mapToLong(Long::longValue).sum();
        return outputs.entrySet().stream()
                .filter(
                        each ->
                                each.getValue() > 1
                                        && 2 * each.getValue() > successes
                                        && (!isOfOneNode || votes.size() >= task.task.replicas()))
                .map(Map.Entry::getKey)
                .findAny();
    }

    boolean agrees(Attempt replica) {
        return replica.output() != null && winner().equals(Optional.of(replica.output().digest()));
    }

    boolean isOutvoted(Attempt replica) {
        return replica.output() != null && winner().isPresent() && !agrees(replica);
    }

    /** Why it has no winner, once no more votes are to come. */
    String failure() {
        List<Attempt> failures = votes.stream().filter(vote -> vote.output() == null).toList();
        if (outputs().size() < 2 && !failures.isEmpty()) {
            return requireNonNull(
                    requireNonNull(failures.get(failures.size() - 1).outcome()).failure());
        }
        return "there is no majority: the outputs of its replicas on "
                + String.join(", ", voters())
                + " differ"
                + (lacking() > 0 ? ", and no other node can run a third" : "");
    }

    private Map<Digest, Long> outputs() {
        return votes.stream()
                .flatMap(vote -> Stream.ofNullable(vote.output()))
                .collect(Collectors.groupingBy(Content::digest, Collectors.counting()));
    }

    private static Subject subject(Attempt replica) {
        return new Subject(replica.poll(), replica.read());
    }

    private record Subject(@Nullable String poll, List<Digest> read) {}
}
