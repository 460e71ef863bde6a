package org.orrery.upgrade.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.orrery.upgrade.internal.Dossier.Phase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One trial of one upgrade, from the first change until it is committed or the node is as it was.
 * Not thread-safe.
 */
final class TrialRun {
    private static final Logger LOG = LoggerFactory.getLogger(TrialRun.class);

    /**
     * Settings reach their components a moment after they are written, so health must last this
     * long.
     */
    static final Duration SETTLING = Duration.ofSeconds(2);

    /** So many times in its patience, a node that has passed checks that it is still in reach. */
    private static final int ROLL_CALLS = 10;

    private final Ward ward;
    private final LongSupplier clockNanos;
    private Dossier dossier;

    /** When the phase began or, once the node has passed, when it was last in reach. */
    private long sinceNanos;

    private long nextLookAtNanos;
    private boolean wasWell;
    private boolean isOver;

    TrialRun(Ward ward, Dossier dossier, LongSupplier clockNanos) {
        this.ward = ward;
        this.dossier = dossier;
        this.clockNanos = clockNanos;
        restartClock();
    }

    boolean isOver() {
        return isOver;
    }

    /** Does the next thing, which may take a while. */
    void step() throws IOException, InterruptedException {
        ward.fuse().feed();
        ward.announce(dossier.uptake(), List.of());
        Upgrade.State verdict =
                ward.rollouts().stream()
                        .filter(known -> known.id().equals(dossier.rollout().id()))
                        .findAny()
                        .orElse(dossier.rollout())
                        .state();
        Phase phase = dossier.phase();
        if (verdict == Upgrade.State.FAILED && !dossier.isGoingBack()) {
            enter(Phase.REVERTING, null);
        } else if (verdict == Upgrade.State.COMMITTED && phase == Phase.PASSED) {
            end(dossier);
        } else if (clockNanos.getAsLong() - nextLookAtNanos >= 0) {
            switch (phase) {
                case INSTALLING -> install();
                case JUDGING -> judge();
                case PASSED -> stayInReach();
                case REVERTING -> revert();
                case RECOVERING -> recover();
            }
        }
    }

    private void install() throws IOException, InterruptedException {
        Optional<String> failure = apply(dossier.change());
        enter(
                failure.isEmpty() ? Phase.JUDGING : Phase.REVERTING,
                failure.map(Setback::defect).orElse(null));
    }

    private void judge() throws IOException, InterruptedException {
        Finding worst = look().orElse(null);
        if (worst == null) {
            if (wasWell) {
                enter(Phase.PASSED, null);
            } else {
                wasWell = true;
                lookAgainIn(SETTLING);
            }
        } else if (worst.kind() == Finding.Kind.DEFECT || isOutOfPatience()) {
            String fault = requireNonNull(worst.fault());
            enter(
                    Phase.REVERTING,
                    worst.kind() == Finding.Kind.REACH
                            ? Setback.cutOff(fault)
                            : Setback.defect(fault));
        } else {
            wasWell = false;
        }
    }

    /**
     * A node that would never hear the verdict is better off with the version that is known to
     * work.
     */
    private void stayInReach() throws IOException, InterruptedException {
        List<String> witnesses = dossier.baseline().witnesses();
        if (witnesses.isEmpty() || ward.hears(witnesses)) {
            sinceNanos = clockNanos.getAsLong();
        } else if (isOutOfPatience()) {
            enter(Phase.REVERTING, Setback.cutOff("the cluster is out of its reach"));
            return;
        }
        lookAgainIn(ward.patience().dividedBy(ROLL_CALLS));
    }

    private void revert() throws IOException, InterruptedException {
        Optional<String> failure = apply(dossier.wayBack());
        if (failure.isPresent()) {
            giveUp(failure.get());
        } else {
            enter(Phase.RECOVERING, dossier.setback());
        }
    }

    private void recover() throws IOException, InterruptedException {
        Optional<Finding> worst = look();
        Setback setback = dossier.setback();
        if (worst.isEmpty()) {
            end(dossier.in(Phase.RECOVERING, setback == null ? null : setback.cured()));
        } else if (isOutOfPatience()) {
            giveUp(requireNonNull(worst.get().fault()));
        }
    }

    private void giveUp(String fault) throws IOException {
        LOG.error(
                "The node is not well after going back, and restarts from its saved state: {}",
                fault);
        ward.fuse().blow();
        lookAgainIn(ward.patience());
    }

    /** Says why it could not. */
    private Optional<String> apply(Patch patch) throws InterruptedException {
        try {
            ward.container().apply(patch);
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            LOG.warn("{} could not be applied", dossier.rollout().upgrade().name(), e);
            return Optional.of(
                    e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private Optional<Finding> look() throws IOException, InterruptedException {
        Baseline baseline = dossier.baseline();
        Optional<Finding> worst =
                baseline
                        .regressions(ward.examine(baseline.witnesses(), baseline.revisions()))
                        .stream()
                        .findFirst();
        worst.ifPresent(finding -> LOG.info("The node is not well yet: {}", finding.fault()));
        lookAgainIn(SETTLING.dividedBy(2));
        return worst;
    }

    private void lookAgainIn(Duration pause) {
        nextLookAtNanos = clockNanos.getAsLong() + pause.toNanos();
    }

    private boolean isOutOfPatience() {
        return clockNanos.getAsLong() - sinceNanos >= ward.patience().toNanos();
    }

    /**
     * What a stopped instance of this bundle saw last says nothing. Its successor does the phase
     * again.
     */
    private void enter(Phase next, @Nullable Setback setback) throws IOException {
        if (!ward.isRetired().getAsBoolean()) {
            dossier = dossier.in(next, setback);
            LOG.info(
                    "The trial of {} is at {}{}",
                    dossier.rollout().upgrade().name(),
                    next,
                    setback == null ? "" : ": " + setback.cause());
            restartClock();
            ward.archive().amend(dossier);
        }
    }

    private void restartClock() {
        sinceNanos = clockNanos.getAsLong();
        nextLookAtNanos = sinceNanos;
    }

    private void end(Dossier last) throws IOException {
        ward.archive().end(last);
        isOver = true;
        LOG.info(
                "{} is {}",
                last.rollout().upgrade().name(),
                last.isGoingBack() ? "taken back" : "committed");
    }
}
