package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;
import org.orrery.planning.Feasibility;
import org.orrery.planning.Formation;
import org.orrery.protocol.history.Attempt;

/**
 * For one {@link Review} of a replicated task: which of its outputs may go on, and what more is to
 * run.
 */
final class Vote {
    /**
     * The least that a majority waits for the last replica, whose word can only name a faulty node.
     */
    private static final double STRAGGLER_SECONDS = 10;

    /**
     * How long a node that has just gone is waited for, before a tie stands or another node votes
     * alone.
     */
    private static final long ABSENCE_NANOS = Duration.ofSeconds(30).toNanos();

    private final TaskRun task;
    private final Membership membership;
    private final long nowNanos;
    private final List<Tally> tallies;

    Vote(TaskRun task, Membership membership, long nowNanos) {
        this.task = task;
        this.membership = membership;
        this.nowNanos = nowNanos;
        this.tallies = Tally.all(task);
    }

    /** Whether an attempt's output has won a vote that is over. */
    boolean upholds(Attempt attempt) {
        return tallies.stream()
                .anyMatch(
                        tally -> tally.includes(attempt) && tally.agrees(attempt) && isOver(tally));
    }

    /**
     * How the vote goes on, if the task needs an output.
     *
     * @param isValid whether an attempt read accepted outputs
     * @param without the predecessors that a further replica would go without
     */
    Course course(Predicate<Attempt> isValid, Set<TaskRun> without) {
        Restriction limits = Restrictions.ofEarlierAttempts(task, membership);
        return tallies.stream()
                .filter(
                        tally ->
                                tally.turnout() > 0
                                        && tally.sample().round() == task.job.record.round()
                                        && !isOver(tally)
                                        && isValid.test(tally.sample()))
                .filter(tally -> tally.lacking() == 0 || wouldReadTheSame(tally, without))
                .filter(tally -> !tally.running().isEmpty() || isViable(tally, limits))
                .max(Comparator.comparingInt(Tally::turnout))
                .map(tally -> continuing(tally, limits))
                .orElseGet(this::afresh);
    }

    private boolean isOver(Tally tally) {
        return tally.winner().isPresent()
                && ((task.accepted != null && tally.includes(task.accepted))
                        || (tally.running().isEmpty() && queued(tally).isEmpty())
                        || nowNanos - stragglersDeadline(tally) >= 0);
    }

    private long agreedAtNanos() {
        return Objects.requireNonNullElse(task.course.agreedAtNanos(), nowNanos);
    }

    private long stragglersDeadline(Tally tally) {
        double longest = tally.votes().stream().mapToDouble(Attempt::seconds).max().orElse(0);
        return agreedAtNanos() + (long) (Math.max(STRAGGLER_SECONDS, longest) * 1e9);
    }

    private Course afresh() {
        List<Lease> leases =
                task.leases.stream()
                        .filter(lease -> lease.isWithdrawn || isForNewPoll(lease))
                        .toList();
        return new Course(null, null, leases, null, null, null);
    }

    private boolean isForNewPoll(Lease lease) {
        return !lease.hasStarted()
                && tallies.stream()
                        .noneMatch(tally -> tally.turnout() > 0 && queued(tally).contains(lease));
    }

    private Course continuing(Tally tally, Restriction limits) {
        Set<String> electors = electors(tally, limits);
        electors.removeAll(tally.voters());
        if (tally.winner().isPresent()) {
            return course(
                    tally,
                    electors,
                    queued(tally).size(),
                    agreedAtNanos(),
                    stragglersDeadline(tally));
        }
        if (!electors.isEmpty() || tally.lacking() == 0 || !tally.running().isEmpty()) {
            return course(tally, electors, Math.min(tally.lacking(), electors.size()), null, null);
        }
        Optional<Long> absentUntil =
                membership.all().stream()
                        .filter(
                                node ->
                                        !tally.voters().contains(node.id)
                                                && (node.isPresent()
                                                        ? node.offer.node().capacity().slots() == 0
                                                        : canVote(node, tally, limits)))
                        .map(node -> node.unsettledAtNanos + ABSENCE_NANOS)
                        .filter(until -> until - nowNanos > 0)
                        .max(Long::compare);
        if (absentUntil.isPresent()) {
            return course(tally, Set.of(), 1, null, absentUntil.get());
        }
        return course(tally, tally.voters(), tally.isOfOneNode() ? 1 : 0, null, null);
    }

    private Course course(
            Tally tally,
            Set<String> electors,
            int runs,
            @Nullable Long agreedAtNanos,
            @Nullable Long reviewAtNanos) {
        List<Attempt> running = tally.running();
        List<Lease> queued = runs > 0 ? queued(tally) : List.of();
        return new Course(
                tally.sample().poll(),
                new Restriction.Poll(tally.sample().mode(), electors, runs),
                task.leases.stream()
                        .filter(
                                lease ->
                                        lease.isWithdrawn
                                                || queued.contains(lease)
                                                || (lease.attempt != null
                                                        && running.contains(lease.attempt)))
                        .toList(),
                runs == 0 && running.isEmpty() ? tally.failure() : null,
                agreedAtNanos,
                reviewAtNanos);
    }

    /** A poll that is down to one node gives way to a mode or an architecture that has more. */
    private boolean isViable(Tally tally, Restriction limits) {
        Set<String> electors = electors(tally, limits);
        if (Stream.concat(electors.stream(), tally.voters().stream()).distinct().count() > 1) {
            return true;
        }
        List<Node> nodes = membership.present().stream().map(Attendee::onceSeated).toList();
        return !electors.isEmpty()
                && Formation.of(task.task, limits, nodes).stream()
                        .allMatch(formation -> formation.width() == 1);
    }

    private Set<String> electors(Tally tally, Restriction limits) {
        return membership.present().stream()
                .filter(node -> canVote(node, tally, limits))
                .map(node -> node.id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private boolean canVote(Attendee node, Tally tally, Restriction limits) {
        return Feasibility.refusal(task.task, limits, tally.sample().mode(), 0, node.onceSeated())
                        .isEmpty()
                && tally.voters().stream()
                        .flatMap(voter -> membership.find(voter).stream())
                        .anyMatch(
                                voter ->
                                        voter.offer
                                                .node()
                                                .architecture()
                                                .equals(node.offer.node().architecture()));
    }

    private boolean wouldReadTheSame(Tally tally, Set<TaskRun> without) {
        List<Digest> read = tally.sample().read();
        return IntStream.range(0, read.size())
                .allMatch(
                        input ->
                                read.get(input).equals(Digest.NONE)
                                        == without.contains(task.predecessors.get(input)));
    }

    private List<Lease> queued(Tally tally) {
        return task.leases.stream()
                .filter(
                        lease ->
                                !lease.hasStarted()
                                        && Objects.equals(lease.poll, tally.sample().poll()))
                .toList();
    }

    /**
     * What is to come of a vote.
     *
     * @param id that of the poll under way; null if one is yet to begin
     * @param poll the runs that it wants
     * @param leases those that serve it
     * @param failure why the task has failed, if it has
     * @param agreedAtNanos when a majority was first seen, while that waits for the last replica
     * @param reviewAtNanos when a wait ends
     */
    record Course(
            @Nullable String id,
            Restriction.@Nullable Poll poll,
            List<Lease> leases,
            @Nullable String failure,
            @Nullable Long agreedAtNanos,
            @Nullable Long reviewAtNanos) {
        static final Course NOT_BEGUN = new Course(null, null, List.of(), null, null, null);

        /**
         * How many more runs it wants; a poll that is yet to begin may take as many as there can
         * be.
         */
        int runs() {
            return poll == null ? Task.MAX_REPLICAS : poll.runs();
        }
    }
}
