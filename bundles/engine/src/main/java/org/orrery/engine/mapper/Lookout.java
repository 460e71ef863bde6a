package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.History;
import org.orrery.protocol.cluster.EventLog.Kind;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.JobRecord;

/**
 * Notes in the annals each change in what users are shown of the nodes, the scheduler and the jobs.
 */
final class Lookout {
    private static final String LOST = "was lost";
    private static final String OPEN = "takes work";

    private final Annals annals;
    private final History history;
    private final Membership membership;
    private final Intake intake;
    private final Planner planner;
    private final Views views;

    private final Map<String, String> nodes = new HashMap<>();

    /** The jobs that have been seen open, until they are shown as ended. */
    private final Map<String, Optional<JobState>> jobs = new LinkedHashMap<>();

    /** Null until the mapper has gathered. */
    private @Nullable String scheduler;

    Lookout(
            Annals annals,
            History history,
            Membership membership,
            Intake intake,
            Planner planner,
            Views views) {
        this.intake = intake;
        this.annals = annals;
        this.history = history;
        this.membership = membership;
        this.planner = planner;
        this.views = views;
    }

    void step(Changes changes, long nowNanos, List<MapperEffect> effects) {
        if (!membership.hasGathered()) {
            return;
        }
        if (changes.isRegrouped()) {
            membership.all().forEach(node -> lookAt(node, nowNanos));
        }
        if (scheduler != null && !scheduler.equals(planner.scheduler())) {
            annals.note(
                    Kind.SCHEDULER,
                    planner.scheduler(),
                    planner.problem().orElse("plans are now made by " + planner.scheduler()),
                    nowNanos);
        }
        scheduler = planner.scheduler();
        history.openJobIds().forEach(id -> jobs.putIfAbsent(id, Optional.empty()));
        jobs.entrySet().removeIf(job -> !follow(job, nowNanos, effects));
    }

    private void lookAt(Attendee node, long nowNanos) {
        if (node.standing != Attendee.Standing.LOST && !node.isSeated()) {
            // Those that the mapper finds on taking office are no news.
            if (scheduler == null) {
                nodes.put(node.id, OPEN);
            }
            return;
        }
        String closed = node.onceSeated().closedBecause();
        String now =
                !node.isSeated() ? LOST : closed == null ? OPEN : "takes no new work: " + closed;
        String before = nodes.put(node.id, now);
        if (before == null && scheduler == null) {
            before = OPEN;
        }
        if (now.equals(LOST) && !now.equals(before)) {
            annals.note(Kind.LOSS, node.id, node.id + " " + now, nowNanos);
        } else if (!now.equals(before)) {
            String arrival =
                    before == null
                            ? " has joined, and"
                            : before.equals(LOST) ? " is back, and" : "";
            annals.note(Kind.NODE, node.id, node.id + arrival + " " + now, nowNanos);
        }
    }

    /**
     * Says whether the job is to be looked at again. A mission's many runs are news only when they
     * fail.
     */
    private boolean follow(
            Map.Entry<String, Optional<JobState>> seen, long nowNanos, List<MapperEffect> effects) {
        JobRecord record = history.job(seen.getKey()).orElse(null);
        if (record == null) {
            return false;
        }
        if (intake.pending().contains(record.id())) {
            // How far it has got is not known yet.
            return true;
        }
        JobState state = views.summary(record).state();
        if (!seen.setValue(Optional.of(state)).equals(Optional.of(state))
                && (record.run() == null || state == JobState.FAILED)) {
            annals.note(Kind.JOB, record.id(), record.id() + " " + inWords(state), nowNanos);
            effects.add(
                    new MapperEffect.Announce(views.summary(history.job(record.id(), nowNanos))));
        }
        return !state.hasEnded();
    }

    private static String inWords(JobState state) {
        return switch (state) {
            case WAITING -> "is waiting";
            case RUNNING -> "is running";
            case DONE -> "is done";
            case FAILED -> "has failed";
            case CANCELLED -> "was cancelled";
        };
    }
}
