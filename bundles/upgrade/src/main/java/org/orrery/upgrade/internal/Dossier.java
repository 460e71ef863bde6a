package org.orrery.upgrade.internal;

import org.jspecify.annotations.Nullable;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;

/**
 * All that is needed to go on with a trial, also for the next version of this bundle.
 *
 * @param setback why the node is going back, unless it is not or the cause lies elsewhere
 */
record Dossier(
        int format,
        Rollout rollout,
        Patch change,
        Patch wayBack,
        Baseline baseline,
        Phase phase,
        @Nullable Setback setback) {
    Dossier {
        Json.requireFormat(format, Ledger.FORMAT);
    }

    static Dossier of(Rollout rollout, Patch change, Patch wayBack, Baseline baseline) {
        return new Dossier(
                Ledger.FORMAT, rollout, change, wayBack, baseline, Phase.INSTALLING, null);
    }

    Dossier in(Phase next, @Nullable Setback why) {
        return new Dossier(format, rollout, change, wayBack, baseline, next, why);
    }

    boolean isGoingBack() {
        return phase.stage == Stage.REVERTING;
    }

    Uptake uptake() {
        return new Uptake(rollout.id(), phase.stage, setback == null ? null : setback.cause());
    }

    enum Phase {
        INSTALLING(Stage.TRYING),
        JUDGING(Stage.TRYING),
        PASSED(Stage.PASSED),
        REVERTING(Stage.REVERTING),
        RECOVERING(Stage.REVERTING);

        private final Stage stage;

        Phase(Stage stage) {
            this.stage = stage;
        }
    }
}
