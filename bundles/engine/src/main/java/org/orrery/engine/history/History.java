package org.orrery.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Profile;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.history.Unknown;
import org.orrery.protocol.mission.Serial;

/**
 * The facts that a node or a mapper knows, numbered in the order in which it learnt them. What a
 * job's end or a lot's release makes pointless is dropped, by the same rule everywhere.
 */
public final class History {
    /** Expired jobs remembered for a member that never returns to see them. */
    private static final int MAX_EXPIRED = 100_000;

    private final Entries entries = new Entries();
    private final MissionFacts missions = new MissionFacts();
    private final Map<String, List<Entry>> byOwner = new HashMap<>();
    private final Set<String> retained = new LinkedHashSet<>();
    private final Set<String> open = new LinkedHashSet<>();
    private final Set<String> expired = new LinkedHashSet<>();
    private final Set<String> profiles = new LinkedHashSet<>();
    private List<Rollout> rollouts = List.of();

    /** Whether a node has any use for a holding of a job that has this record. */
    public static boolean outlasts(Holding holding, JobRecord job) {
        JobRecord.End ending = job.end();
        if (holding.asset().kind() == Asset.Kind.CHECKPOINT) {
            return ending == null;
        }
        boolean isScrap =
                holding.asset().kind() == Asset.Kind.OUTPUT
                        && holding.state() == Holding.State.HELD;
        return ending == null
                || !(ending.expired() || (ending.state() == JobState.DONE && isScrap));
    }

    /**
     * Takes in a fact, and says whether it was news.
     *
     * @param source who told it, and so need not be told; null if nobody did
     */
    public boolean learn(Fact fact, @Nullable Object source, long nowNanos) {
        String key = fact.key();
        Entry known = entries.find(key);
        if (known != null && !fact.supersedes(known.fact)) {
            keepGreaterAge(known, fact, nowNanos);
            return false;
        }
        if (isPointless(fact)) {
            return false;
        }
        Entry entry = known != null ? known : entries.add(key, fact);
        String owner = ownerOf(fact);
        if (known != null) {
            entries.moveToEnd(known);
        } else if (owner != null) {
            byOwner.computeIfAbsent(owner, id -> new ArrayList<>()).add(entry);
        }
        entry.fact = fact;
        entry.source = source;
        entry.learntAtNanos = nowNanos;
        missions.learn(fact).forEach(this::release);
        if (fact instanceof JobRecord record) {
            prune(record);
        } else if (fact instanceof MissionRecord) {
            dropPointless(fact.key());
        } else if (fact instanceof Lesson) {
            makeRoomFor(fact.key());
        } else if (fact instanceof Rollout rollout) {
            rollouts =
                    Stream.concat(
                                    rollouts.stream()
                                            .filter(other -> !other.id().equals(rollout.id())),
                                    Stream.of(rollout))
                            .sorted(Rollout.ORDER)
                            .toList();
        }
        return true;
    }

    /** Whether what is known already makes a fact pointless. */
    public boolean isPointless(Fact fact) {
        String owner = ownerOf(fact);
        return fact instanceof Unknown
                || missions.isSpent(fact)
                || (owner != null
                        && job(owner).filter(record -> !outlasts(fact, record)).isPresent());
    }

    /** Whether a holding's owner is known, and has a use for it. */
    public boolean isOfUse(Holding holding) {
        Asset asset = holding.asset();
        return !isPointless(holding)
                && (job(asset.owner()).isPresent()
                        || missions.recordOf(asset).isPresent()
                        || missions.lotOf(asset).isPresent());
    }

    /** What it knows of missions. */
    public MissionFacts missions() {
        return missions;
    }

    /** A lot that is known, at its age now. */
    public Lot lot(Serial id, long nowNanos) {
        return (Lot) entry(Lot.keyOf(id)).at(nowNanos);
    }

    /** The position of the latest fact. */
    public long end() {
        return entries.end();
    }

    /** How many facts there are. */
    public int size() {
        return entries.size();
    }

    /** The fact with this key. */
    public <F extends Fact> Optional<F> find(String key, Class<F> type) {
        return Optional.ofNullable(entries.find(key)).map(entry -> type.cast(entry.fact));
    }

    /** A job's record, at the age that it had when it was learnt. */
    public Optional<JobRecord> job(String id) {
        return find(JobRecord.keyOf(id), JobRecord.class);
    }

    /** The record of a job that is known, at its age now. */
    public JobRecord job(String id, long nowNanos) {
        return (JobRecord) entry(JobRecord.keyOf(id)).at(nowNanos);
    }

    /** The records of the jobs that have not expired, at their ages now. */
    public List<JobRecord> jobs(long nowNanos) {
        return retained.stream().map(id -> job(id, nowNanos)).toList();
    }

    /** Those of the open jobs alone. */
    public List<JobRecord> openJobs(long nowNanos) {
        return open.stream().map(id -> job(id, nowNanos)).toList();
    }

    /** The ids of those. */
    public Set<String> openJobIds() {
        return Collections.unmodifiableSet(open);
    }

    /** The ids of the jobs that have not expired. */
    public Set<String> jobIds() {
        return Collections.unmodifiableSet(retained);
    }

    /** One kind of a job's details, such as its attempts. */
    public <F extends Fact> List<F> of(String job, Class<F> type) {
        return byOwner.getOrDefault(job, List.of()).stream()
                .map(entry -> entry.fact)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The profiles, the least recently changed first. */
    public List<Profile> profiles() {
        return profiles.stream().map(key -> ((Lesson) entry(key).fact).profile()).toList();
    }

    /** The rollouts, in their order. */
    public List<Rollout> rollouts() {
        return rollouts;
    }

    /** Every fact, in order. */
    public List<Fact> all(long nowNanos) {
        List<Fact> facts = new ArrayList<>(entries.size());
        entries.after(0).forEach(entry -> facts.add(entry.at(nowNanos)));
        return facts;
    }

    /** The position of a fact that is known. */
    public long position(String key) {
        return entry(key).position;
    }

    /**
     * The expired jobs whose records are at or before {@code position}, or came from {@code
     * source}.
     */
    public List<String> expired(long position, @Nullable Object source) {
        return expired.stream()
                .filter(
                        id -> {
                            Entry entry = entry(JobRecord.keyOf(id));
                            return entry.position <= position || entry.isFrom(source);
                        })
                .toList();
    }

    /** Drops the last trace of a job, if it has expired. */
    public void forget(String job) {
        if (expired.remove(job)) {
            remove(JobRecord.keyOf(job));
        }
    }

    Iterable<Entry> after(long position) {
        return entries.after(position);
    }

    private void keepGreaterAge(Entry known, Fact told, long nowNanos) {
        if (told instanceof JobRecord record
                && !known.fact.supersedes(record)
                && record.ageSeconds() > ((JobRecord) known.at(nowNanos)).ageSeconds()) {
            known.fact = record;
            known.learntAtNanos = nowNanos;
        }
    }

    private void makeRoomFor(String profile) {
        profiles.remove(profile);
        profiles.add(profile);
        if (profiles.size() > Lesson.MAX_KEPT) {
            String oldest = profiles.iterator().next();
            profiles.remove(oldest);
            remove(oldest);
        }
    }

    private void prune(JobRecord job) {
        (job.hasExpired() ? retained : expired).remove(job.id());
        (job.hasExpired() ? expired : retained).add(job.id());
        if (job.isOpen()) {
            open.add(job.id());
        } else {
            open.remove(job.id());
        }
        if (expired.size() > MAX_EXPIRED) {
            forget(expired.iterator().next());
        }
        dropPointless(job.id());
    }

    private void release(Serial lot) {
        remove(Lot.keyOf(lot));
        remove(Delivered.keyOf(lot));
        dropPointless(lot.toString());
    }

    private void dropPointless(String owner) {
        List<Entry> kept = new ArrayList<>();
        for (Entry entry : byOwner.getOrDefault(owner, List.of())) {
            if (isPointless(entry.fact)) {
                entries.drop(entry);
            } else {
                kept.add(entry);
            }
        }
        byOwner.compute(owner, (id, before) -> kept.isEmpty() ? null : kept);
    }

    private static boolean outlasts(Fact detail, JobRecord job) {
        return detail instanceof Holding holding ? outlasts(holding, job) : job.isOpen();
    }

    private static @Nullable String ownerOf(Fact fact) {
        if (fact instanceof Attempt attempt) {
            return attempt.task().job();
        }
        if (fact instanceof Ruling ruling) {
            return ruling.task().job();
        }
        if (fact instanceof Checkpoint checkpoint) {
            return checkpoint.task().job();
        }
        return fact instanceof Holding holding ? holding.asset().owner() : null;
    }

    private Entry entry(String key) {
        return requireNonNull(entries.find(key), key);
    }

    private void remove(String key) {
        Optional.ofNullable(entries.find(key)).ifPresent(entries::drop);
    }
}
