package org.orrery.engine.rollout;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;

/** A member, as far as a rollout is concerned with it. */
public record Participant(
        String id, boolean isCandidate, NodeView.State state, @Nullable Uptake uptake) {
    boolean isAway() {
        return state == NodeView.State.LOST;
    }

    /** What it says of this rollout, if it is there and has come to it. */
    public Optional<Uptake> uptakeOf(Rollout rollout) {
        return Optional.ofNullable(uptake)
                .filter(said -> !isAway() && said.rollout().equals(rollout.id()));
    }

    boolean isAt(Rollout rollout, Stage... stages) {
        return uptakeOf(rollout).filter(said -> List.of(stages).contains(said.stage())).isPresent();
    }

    /** One that has just died has still passed, by its last report. */
    boolean vouchesFor(Rollout rollout) {
        return state == NodeView.State.UP && isAt(rollout, Stage.PASSED, Stage.APPLIED);
    }
}
