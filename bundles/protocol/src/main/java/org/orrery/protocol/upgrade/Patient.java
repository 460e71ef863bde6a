package org.orrery.protocol.upgrade;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A node, as the bundle that upgrades it sees it. That has to go on when the node's own bundles do
 * not start.
 */
@ProviderType
public interface Patient {
    /** Those that the node knows of, in their order. */
    List<Rollout> rollouts();

    /** Has the node's reports say how far it has come, and {@code status} show some notices. */
    void announce(@Nullable Uptake uptake, List<String> notices);

    /**
     * Reads a blob, once it has been brought from any node that has it. After a failure, the next
     * call resumes.
     */
    InputStream fetch(Digest blob) throws IOException;

    /** A few other nodes by which to judge whether the cluster is in reach. */
    List<String> witnesses();

    /** Whether any of these answers a message now. */
    boolean hears(List<String> witnesses) throws InterruptedException;

    /** Tries all that the node is there for. With no witnesses, the cluster's reach is left out. */
    List<Finding> examine(List<String> witnesses) throws InterruptedException;

    /**
     * One thing that was looked at.
     *
     * @param subject names it from one examination to the next
     * @param fault what is wrong with it, in words; null if nothing is
     */
    record Finding(String subject, Kind kind, @Nullable String fault) {
        /** The subject that says whether the node follows a mapper, and hears its witnesses. */
        public static final String CLUSTER = "cluster";

        /** What a fault means. One that was there before an upgrade never counts against it. */
        public enum Kind {
            /** It will not pass. */
            DEFECT,
            /** It may pass by itself. */
            DELAY,
            /** It may pass, and counts only if the subject was there before. */
            ABILITY,
            /** The same, and the link may be to blame. */
            REACH
        }
    }
}
