package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Figures;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Member;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Usage;
import org.orrery.engine.estimate.Curve;
import org.orrery.engine.estimate.Durations;
import org.orrery.engine.estimate.Evidence;
import org.orrery.engine.estimate.Site;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Vitals;

/** Learns profiles from the attempts that succeed, and keeps them in the history. */
final class Experience {
    /**
     * How long lessons are gathered before they enter the history, and so travel to the candidates.
     */
    private static final long BATCH_NANOS = Duration.ofSeconds(2).toNanos();

    private final History history;
    private final Membership membership;
    private final Map<String, Profile> unrecorded = new LinkedHashMap<>();
    private long recordedAtNanos;

    Experience(History history, Membership membership, long nowNanos) {
        this.history = history;
        this.membership = membership;
        this.recordedAtNanos = nowNanos;
    }

    /** An attempt of a task has been accepted. */
    void learn(TaskRun task, Attempt attempt) {
        Outcome outcome = requireNonNull(attempt.outcome());
        Site site =
                membership
                        .find(attempt.node())
                        .flatMap(host -> site(host, attempt.member()))
                        .orElse(null);
        if (outcome.usage() == null || outcome.output() == null || site == null) {
            return;
        }
        Usage usage = outcome.usage();
        Set<Digest> read = new HashSet<>(attempt.read());
        Footprint run =
                new Footprint(
                        Durations.inputBytes(
                                task.job.definition,
                                task.task,
                                attempt.mode(),
                                maker -> bytesRead(task, read, maker)),
                        Figures.measured(
                                "seconds",
                                Math.max(
                                        usage.busySeconds(),
                                        attempt.seconds() - usage.lostSeconds())),
                        usage.busySeconds(),
                        usage.cpuSeconds(),
                        usage.threads(),
                        usage.peakMemoryBytes(),
                        outcome.output().bytes());
        Profile.Kind kind = task.job.kinds().of(task.task, attempt.mode());

        Optional<Profile> known = find(Lesson.keyOf(kind, site.node().id()));
        List<Footprint> comparable =
                known.filter(
                                each ->
                                        each.cores() == site.cores().whole()
                                                && each.speed() == site.node().speed())
                        .map(Profile::footprints)
                        .orElse(List.of());
        put(
                new Profile(
                        kind,
                        site.node().id(),
                        site.node().speed(),
                        site.cores().whole(),
                        known.map(Profile::runs).orElse(0L) + 1,
                        Curve.extend(comparable, run)));
    }

    /** Takes a user's profiles. Taking them again changes nothing. */
    void adopt(List<Profile> profiles, long nowNanos) {
        for (Profile profile : profiles) {
            if (!find(Lesson.keyOf(profile)).equals(Optional.of(profile))) {
                put(profile);
            }
        }
        record(nowNanos);
    }

    /**
     * Lets time pass.
     *
     * @param isJobEnding whether a job's end is about to be recorded. Its lessons go first, so that
     *     they are as safe as its end
     */
    void step(boolean isJobEnding, long nowNanos) {
        if (isJobEnding || nowNanos - recordedAtNanos >= BATCH_NANOS) {
            record(nowNanos);
        }
    }

    /** The least recently changed first. */
    List<Profile> profiles() {
        if (unrecorded.isEmpty()) {
            return history.profiles();
        }
        return Stream.concat(
                        history.profiles().stream()
                                .filter(each -> !unrecorded.containsKey(Lesson.keyOf(each))),
                        unrecorded.values().stream())
                .toList();
    }

    /** What there is to go by. */
    Evidence evidence() {
        Map<String, Vitals> vitals = new HashMap<>();
        for (Attendee node : membership.present()) {
            Optional.ofNullable(node.vitals()).ifPresent(latest -> vitals.put(node.id, latest));
        }
        return new Evidence(profiles(), vitals);
    }

    /** What a host measures of itself says nothing of its annexes. */
    private static Optional<Site> site(Attendee host, Member member) {
        return member.isInAnnex()
                ? host.offer.annexes().stream()
                        .filter(annex -> annex.id().equals(member.node()))
                        .findAny()
                        .map(annex -> Site.of(annex, null))
                : Optional.of(Site.of(host.offer.node(), host.vitals()));
    }

    private void put(Profile profile) {
        unrecorded.put(Lesson.keyOf(profile), profile);
    }

    private Optional<Profile> find(String key) {
        return Optional.ofNullable(unrecorded.get(key))
                .or(() -> recorded(key).map(Lesson::profile));
    }

    private Optional<Lesson> recorded(String key) {
        return history.find(key, Lesson.class);
    }

    private void record(long nowNanos) {
        recordedAtNanos = nowNanos;
        unrecorded.forEach(
                (key, profile) -> {
                    long version = recorded(key).map(Lesson::version).orElse(0L);
                    history.learn(new Lesson(profile, version + 1), null, nowNanos);
                });
        unrecorded.clear();
    }

    private static long bytesRead(TaskRun reader, Set<Digest> read, String maker) {
        Attempt made = reader.job.task(maker).accepted;
        Content output = made == null ? null : made.output();
        return output != null && read.contains(output.digest()) ? output.bytes() : 0;
    }
}
