package org.orrery.planning;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Restriction;

/**
 * A waiting task in a {@link Problem}.
 *
 * @param index its place in {@link Problem#vertices()}
 * @param job its job's place in the snapshot, so older jobs have lower numbers
 * @param edges from its predecessors that wait too
 * @param supplies from its predecessors that are running or done
 * @param formations the shapes that its placement may have
 * @param waitedSeconds for how long all its inputs have existed, or null if one does not yet
 */
public record Vertex(
        int index,
        TaskId id,
        Task task,
        int job,
        List<Edge> edges,
        List<Supply> supplies,
        Restriction restriction,
        List<Formation> formations,
        @Nullable Double waitedSeconds) {
    /** Whether all its inputs exist. */
    public boolean isReady() {
        return waitedSeconds != null;
    }

    /** One of its task's modes. */
    public Mode mode(int mode) {
        return task.modes().get(mode);
    }

    /**
     * An input whose maker is yet to be placed.
     *
     * @param from the maker's index, which is below the reader's
     */
    public record Edge(int from, long bytes) {}

    /**
     * Files whose place is settled.
     *
     * @param readyAt when they exist, which is below 0 for those that do already
     * @param holders the numbers of the nodes that have them then
     */
    public record Supply(double readyAt, List<Integer> holders, long bytes) {}
}
