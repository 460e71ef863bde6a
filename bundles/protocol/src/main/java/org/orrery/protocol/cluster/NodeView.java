package org.orrery.protocol.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Device;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.model.Vitals;

/**
 * A node, by its last report.
 *
 * @param url the likeliest of its {@code urls}
 * @param offers all that it has for tasks, whose slots are also given apart
 * @param devices those that an adapter looks after
 * @param annexes what it offers beside its own slots
 * @param outvoted how often it has lost a vote since its record was last cleared
 * @param running how many attempts hold resources there or in its annexes
 * @param joined whether the mapper has taken account of all that it has done
 * @param closedBecause why it takes no new work, if it takes none
 * @param toHandOver for a draining node, how many of its files have yet to be copied elsewhere
 * @param plugins the names of its plug-ins, by kind
 * @param vitals null if it is not heard, or has yet to measure them
 * @param accuracy null until an attempt with an estimate has succeeded there under this mapper
 */
public record NodeView(
        String id,
        State state,
        String url,
        List<String> urls,
        long pid,
        int slots,
        Resources offers,
        List<Device> devices,
        List<AnnexView> annexes,
        int outvoted,
        int running,
        boolean joined,
        @Nullable String closedBecause,
        boolean draining,
        int toHandOver,
        Set<String> labels,
        Map<String, List<String>> plugins,
        @Nullable Vitals vitals,
        @Nullable Accuracy accuracy) {

    /** Where it is reached. */
    public Peer peer() {
        return new Peer(id, urls);
    }

    /** How many attempts hold resources of its own. */
    public int runningItself() {
        return Math.max(
                0,
                running - annexes.stream().mapToInt(each -> each.running() + each.queued()).sum());
    }

    /**
     * How the estimates of a node's latest attempts turned out.
     *
     * @param expectedSeconds their mean estimate
     * @param actualSeconds their mean time
     * @param share the mean of 1 less each one's error as a share of its time, down to 0
     */
    public record Accuracy(
            int attempts, double expectedSeconds, double actualSeconds, double share) {}

    /** How recently the mapper has heard a node. */
    public enum State {
        UP,
        /** Its reports are late; its work is left with it. */
        SUSPECT,
        /** Its work has been taken away. It may always return. */
        LOST
    }
}
