package org.orrery.protocol.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * How far one node has come with the rollout that it is busy with, or else with the latest.
 *
 * @param cause what has gone wrong, if anything
 */
public record Uptake(String rollout, Stage stage, @Nullable String cause) {
    public Uptake {
        requireNonNull(rollout, "rollout");
        requireNonNull(stage, "stage");
    }

    /** The stages, in their usual order. */
    public enum Stage {
        FETCHING,
        /** It has checked the file, and changed nothing yet. */
        READY,
        TRYING,
        /** It is in good health, and waits for the other nodes. */
        PASSED,
        REVERTING,
        /** The change is there to stay. */
        APPLIED,
        /** It is as it was before, because the change has failed here. */
        FAILED,
        /** It is as it was before, because the rollout has failed elsewhere. */
        UNCHANGED;

        /** Whether the node may yet go back. */
        public boolean isOnTrial() {
            return this == TRYING || this == PASSED || this == REVERTING;
        }
    }
}
