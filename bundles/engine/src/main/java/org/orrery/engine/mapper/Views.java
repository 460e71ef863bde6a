package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Profile;
import org.orrery.api.model.TaskId;
import org.orrery.api.transport.Peer;
import org.orrery.engine.estimate.Evidence;
import org.orrery.engine.history.History;
import org.orrery.protocol.cluster.AnnexView;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.LinkView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Conduct;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.model.Offer;

/** The mapper's state as users see it. Reading changes nothing. */
public final class Views {
    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Intake intake;
    private final Keeper keeper;
    private final Closer closer;
    private final Cancellations cancellations;
    private final Planner planner;
    private final JobViews jobViews;
    private final Experience experience;
    private final Expectations expectations;
    private final MissionLookups missions;
    private final RolloutDesk rollouts;
    private final Annals annals;

    Views(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Intake intake,
            Keeper keeper,
            Closer closer,
            Cancellations cancellations,
            Planner planner,
            JobViews jobViews,
            Experience experience,
            Expectations expectations,
            MissionLookups missions,
            RolloutDesk rollouts,
            Annals annals) {
        this.annals = annals;
        this.rollouts = rollouts;
        this.missions = missions;
        this.experience = experience;
        this.expectations = expectations;
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.intake = intake;
        this.keeper = keeper;
        this.closer = closer;
        this.cancellations = cancellations;
        this.planner = planner;
        this.jobViews = jobViews;
    }

    /**
     * The whole cluster.
     *
     * @param schedulers those that the host has
     * @param links the rates that the host's estimators make of {@link #network} and {@link
     *     #evidence}
     * @param hostProblems what the host knows to be wrong
     */
    public ClusterView cluster(
            List<String> schedulers,
            List<LinkView> links,
            List<String> hostProblems,
            long nowNanos) {
        List<JobSummary> jobs =
                history.jobs(nowNanos).stream()
                        .filter(job -> job.run() == null || job.isOpen())
                        .sorted(
                                Comparator.comparing(JobRecord::isOpen)
                                        .thenComparingLong(JobRecord::order))
                        .map(this::summary)
                        .toList();
        List<String> problems = new ArrayList<>(hostProblems);
        if (!membership.hasGathered()) {
            problems.add(whyNotReady());
        }
        if (schedulers.contains(planner.scheduler())) {
            planner.problem().ifPresent(problems::add);
        } else {
            problems.add(
                    "the scheduler "
                            + planner.scheduler()
                            + " is not installed, so no new work is planned");
        }
        membership
                .present()
                .forEach(
                        node ->
                                node.offer
                                        .notices()
                                        .forEach(notice -> problems.add(node.id + ": " + notice)));
        return new ClusterView(
                membership.self(),
                membership.hearing().isConnected(),
                planner.scheduler(),
                planner.lastFault(),
                schedulers,
                membership.all().stream().map(node -> node(node, nowNanos)).toList(),
                links,
                jobs,
                problems);
    }

    /** The missions, once the mapper has heard what the members know of them. */
    public MissionLookups missions() throws Refusal {
        requireReady();
        return missions;
    }

    /** The same of the upgrades. */
    public RolloutDesk rollouts() throws Refusal {
        requireReady();
        return rollouts;
    }

    /** What has happened since the event with this id. */
    public EventLog events(String after, long nowNanos) {
        return annals.after(after, nowNanos);
    }

    /** The nodes that are there, and the links that their settings state. */
    public Network network() {
        return membership.network();
    }

    /** Where the mapper's own node is. */
    public Peer self() {
        return membership.peer(membership.self());
    }

    /** The members that the mapper does not hear. */
    public List<Peer> absentees() {
        return membership.all().stream()
                .filter(node -> !node.isPresent())
                .map(Attendee::peer)
                .toList();
    }

    /** The nodes in reach that have an asset. */
    public List<Peer> holders(Asset asset) {
        return stock.peers(asset);
    }

    /** What estimators have to go by. */
    public Evidence evidence() {
        return experience.evidence();
    }

    /**
     * Refuses until these profiles, as far as they are kept, would outlast the loss of any node.
     */
    public void requireSafe(List<Profile> profiles) throws Refusal {
        for (Profile profile : profiles) {
            String key = Lesson.keyOf(profile);
            if (history.find(key, Lesson.class).isPresent() && !membership.isSafe(key)) {
                throw new Refusal(Kind.PENDING, "the profiles are being copied to a second node");
            }
        }
    }

    /** Refuses until a node's record in votes would outlast the loss of any node. */
    public void requireSafeConduct(String node) throws Refusal {
        String key = Conduct.keyOf(node);
        if (membership.find(node).isEmpty()) {
            throw new Refusal(Kind.UNKNOWN, "there is no node '" + node + "'");
        }
        if (history.find(key, Conduct.class).isPresent() && !membership.isSafe(key)) {
            throw new Refusal(Kind.PENDING, "the node's record is being copied to a second node");
        }
    }

    /** How much of the heap the unfinished jobs need. */
    public long heapBytes() {
        return ledger.jobs().stream().mapToLong(job -> job.heapBytes).sum();
    }

    /** The record of the job that has this id, if any has, even an expired one. */
    public Optional<JobRecord> known(String id) {
        return history.job(id);
    }

    /** Refuses until the mapper has heard what the members know, and can take orders. */
    public void requireReady() throws Refusal {
        if (!membership.hasGathered()) {
            throw new Refusal(Kind.PENDING, whyNotReady());
        }
    }

    /** A job's record, at its age now. */
    public JobRecord record(String id, long nowNanos) throws Refusal {
        requireReady();
        JobRecord record =
                history.job(id)
                        .orElseThrow(
                                () -> new Refusal(Kind.UNKNOWN, "there is no job '" + id + "'"));
        if (record.hasExpired()) {
            throw new Refusal(
                    Kind.UNKNOWN, "the job '" + id + "' has been deleted under the retention rule");
        }
        return history.job(id, nowNanos);
    }

    /**
     * A job in a line, once its submission, cancellation or retry would outlast the loss of any
     * node.
     */
    public JobSummary confirmed(String id, long nowNanos) throws Refusal {
        JobRecord record = record(id, nowNanos);
        if (record.isOpen()) {
            JobRun job =
                    ledger.job(id)
                            .orElseThrow(() -> new Refusal(Kind.PENDING, intake.whyNotOpen(id)));
            if (!job.supplies.keySet().stream()
                    .allMatch(supply -> keeper.isSafe(supply, nowNanos))) {
                throw new Refusal(
                        Kind.PENDING,
                        Objects.requireNonNullElse(
                                Waits.whyStalled(job),
                                "the job's files are being copied to a second node"));
            }
        }
        if (!membership.isSafe(record.key())) {
            throw new Refusal(Kind.PENDING, "the job's record is being copied to a second node");
        }
        return summary(record);
    }

    /** A job that is too large to be watched whole; empty for any other, and once it has ended. */
    public Optional<Glance> brief(String id, long nowNanos) throws Refusal {
        JobRecord record = record(id, nowNanos);
        return ledger.job(id)
                .filter(job -> job.tasks().size() > Glance.MOST_TASKS)
                .map(
                        job ->
                                jobViews.brief(
                                        job,
                                        ledger.leases(),
                                        JobViews.bare(
                                                record,
                                                summary(record).state(),
                                                whyOpen(job, closer.closing(id).orElse(null))),
                                        nowNanos));
    }

    /** One task of an open job, at a cost that does not grow with that; empty for any other. */
    public Optional<TaskView> task(TaskId id, long nowNanos) {
        return ledger.task(id).map(task -> jobViews.task(task, nowNanos));
    }

    /** One job, or where it has been archived. */
    public Lookup find(String id, long nowNanos) throws Refusal {
        JobRecord record = record(id, nowNanos);
        JobRecord.End end = record.end();
        JobRun job = ledger.job(id).orElse(null);
        Closer.Closing closing = closer.closing(id).orElse(null);
        if (job != null) {
            return new Lookup.Shown(
                    jobViews.of(
                            job, record, summary(record).state(), whyOpen(job, closing), nowNanos));
        }
        if (end == null && intake.isStuck(id)) {
            return new Lookup.Shown(JobViews.bare(record, JobState.WAITING, intake.whyNotOpen(id)));
        }
        if (end == null) {
            throw new Refusal(Kind.PENDING, intake.whyNotOpen(id));
        }
        if (closing != null && end.state() != JobState.CANCELLED) {
            throw new Refusal(Kind.PENDING, "the job's end is being recorded on a second node");
        }
        if (closing != null) {
            return new Lookup.Shown(refreshed(closing.archive.view()));
        }
        return end.archive() == null
                ? new Lookup.Shown(
                        JobViews.bare(record, end.state(), "its details went down with a mapper"))
                : new Lookup.Archived(
                        end.archive(), stock.peers(Asset.document(id, end.archive())));
    }

    /**
     * An archived job, with what has changed since: where its results are, and which tasks have yet
     * to stop.
     */
    public JobView refreshed(JobView job) {
        List<JobView.Result> results =
                job.results().stream()
                        .map(
                                result ->
                                        new JobView.Result(
                                                result.task(),
                                                result.output(),
                                                stock.peers(
                                                        Asset.output(
                                                                job.id(),
                                                                result.output().digest()))))
                        .toList();
        return job.with(cancellations.marked(job), results);
    }

    private NodeView node(Attendee attendee, long nowNanos) {
        Offer offer = attendee.offer;
        Node node = attendee.isPresent() ? attendee.node() : attendee.onceSeated();
        int running = 0;
        if (attendee.isPresent()) {
            Report.Work work = attendee.report().work();
            running = work.running().size() + work.stopping().size();
        }
        return new NodeView(
                node.id(),
                attendee.state(nowNanos),
                offer.urls().stream().findFirst().orElse(""),
                offer.urls(),
                offer.pid(),
                node.capacity().slots(),
                node.capacity(),
                node.devices(),
                attendee.annexes().stream().map(this::annex).toList(),
                attendee.strikes,
                running,
                attendee.isSeated(),
                node.closedBecause(),
                offer.draining(),
                offer.draining() ? toHandOver(node.id()) : 0,
                node.labels(),
                offer.plugins(),
                attendee.vitals(),
                expectations.accuracy(node.id()));
    }

    private AnnexView annex(Node annex) {
        List<Lease> there =
                ledger.leases().stream()
                        .filter(
                                lease ->
                                        lease.hasStarted()
                                                && !lease.hasEnded()
                                                && lease.place().equals(annex.id()))
                        .toList();
        int queued = (int) there.stream().filter(Lease::isQueued).count();
        return new AnnexView(
                annex.id(),
                annex.capacity(),
                annex.labels(),
                there.size() - queued,
                queued,
                annex.queueSeconds(),
                annex.closedBecause());
    }

    /**
     * Until the mapper has opened a job it cannot say what of it is needed, and its own office
     * counts too. So does a gang that it has done its part in.
     */
    private int toHandOver(String node) {
        boolean mustWait =
                !membership.hasGathered()
                        || intake.isBusy()
                        || ledger.gangs().stream()
                                .anyMatch(lease -> lease.hasStarted() && lease.involves(node))
                        || (node.equals(membership.self()) && membership.shouldResign());
        return keeper.toHandOver(node) + (mustWait ? 1 : 0);
    }

    JobSummary summary(JobRecord record) {
        JobRecord.End end = record.end();
        if (end != null) {
            boolean isFinal =
                    end.state() == JobState.CANCELLED || closer.closing(record.id()).isEmpty();
            return new JobSummary(
                    record.id(),
                    record.name(),
                    isFinal ? end.state() : JobState.RUNNING,
                    record.priority(),
                    end.seconds(),
                    end.tasksDone(),
                    record.tasks());
        }
        Optional<JobRun> job = ledger.job(record.id());
        return new JobSummary(
                record.id(),
                record.name(),
                job.filter(run -> run.hasBegun).isPresent() ? JobState.RUNNING : JobState.WAITING,
                record.priority(),
                record.ageSeconds(),
                job.map(run -> run.count(Verdict.DONE)).orElse(0),
                record.tasks());
    }

    private @Nullable String whyOpen(JobRun job, Closer.@Nullable Closing closing) {
        if (closing != null && closing.failure != null) {
            return membership.self() + " cannot record the job's end: " + closing.failure;
        }
        return job.count(Verdict.OPEN) == 0
                ? "its results are being copied to a second node"
                : Waits.whyStalled(job);
    }

    private String whyNotReady() {
        List<String> awaited = membership.awaited();
        return membership.self()
                + " has become the mapper, and waits to hear from "
                + (awaited.isEmpty() ? "the nodes" : String.join(", ", awaited));
    }

    /** What the mapper has of a job. */
    public sealed interface Lookup {
        /** All of it. */
        record Shown(JobView job) implements Lookup {}

        /** The blob that holds its {@link JobArchive}, and the nodes in reach that have that. */
        record Archived(Digest blob, List<Peer> holders) implements Lookup {}
    }
}
