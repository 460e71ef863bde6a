package org.orrery.upgrade.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;
import org.orrery.protocol.upgrade.Patient;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a node in line with the rollouts that it knows of, one at a time and in their order. Like
 * the executor it takes no orders, so a node that was away does by itself what it has missed. Not
 * thread-safe.
 */
final class Agent {
    private static final Logger LOG = LoggerFactory.getLogger(Agent.class);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final String node;
    private final Ward ward;
    private final LongSupplier clockNanos;
    private @Nullable TrialRun trial;

    /** The rollout whose file is on the shelf and has been checked. */
    private @Nullable String checked;

    private @Nullable Uptake lastMiss;
    private long nextTryAtNanos;
    private boolean isResting;

    Agent(String node, Ward ward, LongSupplier clockNanos) throws IOException {
        this.node = node;
        this.ward = ward;
        this.clockNanos = clockNanos;
        nextTryAtNanos = clockNanos.getAsLong();
        trial =
                ward.archive()
                        .trial()
                        .map(dossier -> new TrialRun(ward, dossier, clockNanos))
                        .orElse(null);
    }

    /** Whether its last step found nothing to do. */
    boolean isResting() {
        return isResting;
    }

    /** Call this several times a second, or once while it rests. */
    void step() throws IOException, InterruptedException {
        isResting = false;
        if (trial != null) {
            trial.step();
            trial = trial.isOver() ? null : trial;
            return;
        }
        List<Rollout> known =
                ward.rollouts().stream()
                        .filter(rollout -> rollout.upgrade().concerns(node))
                        .toList();
        Optional<Rollout> due =
                due(known).filter(rollout -> ledger().objection(rollout).isEmpty()).findFirst();
        if (due.isEmpty()) {
            isResting = known.stream().noneMatch(Rollout::isOpen);
            rest(known);
        } else if (clockNanos.getAsLong() - nextTryAtNanos >= 0) {
            approach(due.get());
        }
    }

    /** An upgrade that was taken back while the node was away is passed over. */
    private Stream<Rollout> due(List<Rollout> known) {
        List<Rollout> inForce = Rollout.inForce(known);
        return known.stream()
                .filter(
                        rollout ->
                                rollout.state() != Upgrade.State.FAILED
                                        && !ledger().reflects(rollout))
                .filter(
                        rollout ->
                                rollout.isOpen()
                                        || rollout.upgrade().undoes() != null
                                        || inForce.contains(rollout));
    }

    private void rest(List<Rollout> known) throws IOException {
        if (checked != null) {
            checked = null;
            ward.archive().shelf().keepOnly(ledger().files());
        }
        if (known.isEmpty()) {
            return;
        }
        Rollout last = known.get(known.size() - 1);
        Optional<String> objection =
                ledger().objection(last).filter(any -> !ledger().reflects(last));
        Stage stage =
                last.state() != Upgrade.State.FAILED && ledger().reflects(last)
                        ? Stage.APPLIED
                        : objection.isPresent() ? Stage.FAILED : Stage.UNCHANGED;
        long level =
                known.stream()
                        .filter(rollout -> ledger().find(rollout.id()).isPresent())
                        .mapToLong(Rollout::number)
                        .max()
                        .orElse(0);
        ward.announce(
                new Uptake(last.id(), stage, objection.orElse(null)),
                due(known)
                        .filter(rollout -> !rollout.isOpen() && rollout.number() > level)
                        .map(
                                rollout ->
                                        "it lags behind, since upgrade "
                                                + rollout.number()
                                                + " has failed there: "
                                                + ledger().objection(rollout).orElse(""))
                        .toList());
    }

    private void approach(Rollout rollout) throws IOException, InterruptedException {
        Patient patient = ward.patient().get();
        boolean isNew = !rollout.id().equals(checked);
        if (patient == null || (isNew && !fetch(rollout, patient))) {
            return;
        }
        try {
            if (isNew) {
                draft(rollout);
                checked = rollout.id();
            }
            ward.announce(new Uptake(rollout.id(), Stage.READY, null), List.of());
            if (!rollout.isOpen() || rollout.admitted().contains(node)) {
                begin(rollout, patient.witnesses());
            }
        } catch (IOException e) {
            LOG.warn("{} is refused: {}", rollout.upgrade().name(), e.getMessage());
            ward.archive().refuse(rollout, String.valueOf(e.getMessage()));
        }
    }

    /** Says whether the rollout's file, if it has one, is on the shelf. */
    private boolean fetch(Rollout rollout, Patient patient) {
        Content file = rollout.upgrade().file();
        if (file != null) {
            ward.announce(
                    lastMiss != null && lastMiss.rollout().equals(rollout.id())
                            ? lastMiss
                            : new Uptake(rollout.id(), Stage.FETCHING, null),
                    List.of());
            try {
                ward.archive().shelf().put(patient.fetch(file.digest()));
            } catch (IOException e) {
                lastMiss = new Uptake(rollout.id(), Stage.FETCHING, String.valueOf(e.getMessage()));
                nextTryAtNanos = clockNanos.getAsLong() + RETRY.toNanos();
                return false;
            }
        }
        return true;
    }

    private Patch draft(Rollout rollout) throws IOException {
        Upgrade upgrade = rollout.upgrade();
        if (upgrade.undoes() != null) {
            return ledger().find(upgrade.undoes()).orElseThrow().wayBack();
        }
        return ward.container()
                .draft(
                        upgrade,
                        upgrade.file() == null
                                ? null
                                : ward.archive().shelf().path(upgrade.file().digest()));
    }

    /** Without a witness, a node could not tell whether the upgrade has cut it off. */
    private void begin(Rollout rollout, List<String> others)
            throws IOException, InterruptedException {
        List<String> witnesses = ward.hears(others) ? others : List.of();
        Set<String> revisions = ward.container().revisions();
        List<Finding> findings =
                witnesses.isEmpty() && !node.equals(rollout.soloist())
                        ? List.of()
                        : ward.examine(witnesses, revisions);
        if (findings.stream()
                .noneMatch(
                        finding ->
                                finding.subject().equals(Finding.CLUSTER)
                                        && finding.fault() == null)) {
            nextTryAtNanos = clockNanos.getAsLong() + RETRY.toNanos();
            return;
        }
        Patch change = draft(rollout);
        Dossier dossier =
                Dossier.of(
                        rollout,
                        change,
                        ward.container().wayBack(change),
                        Baseline.of(witnesses, revisions, findings));
        LOG.info("The trial of {} begins", rollout.upgrade().name());
        ward.archive().begin(dossier);
        checked = null;
        try {
            ward.fuse().light();
        } catch (IOException e) {
            ward.archive().end(dossier.in(Dossier.Phase.RECOVERING, null));
            throw e;
        }
        trial = new TrialRun(ward, dossier, clockNanos);
    }

    private Ledger ledger() {
        return ward.archive().ledger();
    }
}
