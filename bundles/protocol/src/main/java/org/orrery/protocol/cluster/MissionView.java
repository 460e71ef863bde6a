package org.orrery.protocol.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Priority;
import org.orrery.protocol.mission.MissionState;
import org.orrery.protocol.mission.Reject;

/**
 * A mission, with its counts since it was first started.
 *
 * @param peakBufferBytes the most that its buffers have held together
 * @param setAside the latest such items
 * @param problems what an operator should know, in words
 */
public record MissionView(
        String name,
        MissionState state,
        @Nullable String scheduler,
        List<BufferView> buffers,
        List<ApplicationView> applications,
        long peakBufferBytes,
        List<Reject> setAside,
        List<String> problems) {
    /**
     * One buffer.
     *
     * @param items those in it now
     * @param outOfReach how many of those no node in reach has
     * @param arrived all that it has ever had
     */
    public record BufferView(
            String id,
            int items,
            long bytes,
            int limit,
            int outOfReach,
            long arrived,
            long dropped) {}

    /**
     * One application. Each item that has been in its buffer is counted once among {@code
     * committed}, {@code dropped}, {@code setAside} and {@code waiting}, and once more for each
     * duplicate.
     *
     * @param priority as it is now
     * @param runs those that were committed
     * @param running the ids of its open jobs
     * @param waitsFor why no further run starts, unless it has as many as it may
     * @param deadlineSeconds that of each run, if the mission sets one
     * @param waiting the items that it has yet to commit, with those of open runs
     * @param duplicates how often an item was settled on both sides of a partition
     * @param undelivered how many of the items that it has made have yet to reach its outlet
     */
    public record ApplicationView(
            String id,
            Priority priority,
            long runs,
            long failedRuns,
            List<String> running,
            @Nullable String waitsFor,
            double meanResponseSeconds,
            double worstResponseSeconds,
            @Nullable Double deadlineSeconds,
            long missedDeadlines,
            long preemptions,
            @Nullable String reads,
            int waiting,
            long committed,
            long committedBytes,
            long dropped,
            long setAside,
            long duplicates,
            long made,
            int undelivered) {}
}
