package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.engine.executor.ExecutorEvent;

/** The checkpoints of one run of a program. */
final class Saves {
    /** So that a step which ends just now counts as done. */
    private static final double ROUNDING = 1e-6;

    private final World world;
    private final VirtualNode node;
    private final Trial trial;

    /** The share of the work that was done before this run. */
    private final double head;

    private @Nullable State unsaved;
    private boolean isAllowed;

    Saves(World world, VirtualNode node, Trial trial) {
        this.world = world;
        this.node = node;
        this.trial = trial;
        Digest resumed = trial.attempt().checkpoint();
        this.head = resumed == null ? 0 : requireNonNull(world.checkpoints.get(resumed)).share();
    }

    double secondsLeft() {
        return trial.behaviour().seconds() * (1 - head);
    }

    void commit(double doneSeconds) {
        if (trial.attempt().savesCheckpoints()) {
            double share = Math.min(1, head + doneSeconds / trial.behaviour().seconds());
            int steps = trial.behaviour().steps();
            unsaved =
                    new State(
                            trial,
                            steps == 0 ? share : Math.floor(share * steps + ROUNDING) / steps,
                            trial.isTainted());
            saveIfAllowed();
        }
    }

    void setAllowed(boolean allowed) {
        isAllowed = allowed;
        saveIfAllowed();
    }

    private void saveIfAllowed() {
        if (isAllowed && unsaved != null && node.isUp() && !node.disk.isFull) {
            Digest digest = Digest.of(("checkpoint " + world.checkpoints.size()).getBytes(UTF_8));
            Content content = new Content(digest, trial.behaviour().outputBytes());
            world.checkpoints.put(digest, unsaved);
            world.sizes.put(VirtualDisk.whole(digest), content.bytes());
            node.disk.putPinned(digest);
            node.tell(new ExecutorEvent.Checkpointed(trial.assignment(), content));
            unsaved = null;
            isAllowed = false;
        }
    }

    /**
     * What a checkpoint holds.
     *
     * @param share of the whole task's work
     * @param isTainted whether an upset FPGA had a hand in it
     */
    record State(Trial maker, double share, boolean isTainted) {}
}
