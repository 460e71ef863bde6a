package org.orrery.node.internal;

import java.io.IOException;
import java.util.Map;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.node.internal.home.Home;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.model.Upgrade;

/** What the mapper's node must have, and have room for, before it takes on a job. */
final class Depot {
    /** Of the heap, what a node takes without any job, and for one plan. */
    private static final long NODE_BYTES = 40 << 20;

    /**
     * Held while work is taken on, so that no two requests are both given the last of the heap, one
     * id, the scheduler or one folder.
     */
    final Object admission = new Object();

    private final Home home;

    Depot(Home home) {
        this.home = home;
    }

    /** Work that the heap cannot hold would end this node, and then each candidate after it. */
    static void requireRoom(Tenure tenure, String what, long neededBytes) throws Refusal {
        long heap = Math.max(0, Runtime.getRuntime().maxMemory() - NODE_BYTES);
        long taken = tenure.look((views, now) -> views.heapBytes());
        if (neededBytes + taken > heap) {
            throw new Refusal(
                    Kind.INVALID,
                    "%s needs about %d MB of the mapper's heap, and %d MB are free; %srun 'down', and then 'up' with ORRERY_NODE_OPTS=-Xmx%dm"
                            .formatted(
                                    what,
                                    neededBytes >> 20,
                                    (heap - taken) >> 20,
                                    neededBytes > heap ? "" : "wait for other jobs to end, or ",
                                    (neededBytes + taken + NODE_BYTES) >> 19));
        }
    }

    void requireFiles(Job job) throws Refusal {
        for (Map.Entry<String, Content> file : job.files().entrySet()) {
            if (!home.store().holds(file.getValue().digest())) {
                throw new Refusal(
                        Kind.INCOMPLETE, "the file " + file.getKey() + " has not been uploaded");
            }
        }
    }

    void requireFile(Upgrade upgrade) throws Refusal {
        try {
            if (upgrade.file() != null && home.size(upgrade.file().digest()).isEmpty()) {
                throw new Refusal(
                        Kind.INCOMPLETE, "the file " + upgrade.name() + " has not been uploaded");
            }
        } catch (IOException e) {
            throw new Refusal(
                    Kind.UNAVAILABLE, home.node() + " cannot read its store: " + e.getMessage());
        }
    }

    /** Stores a job's definition, and returns the blob that holds it. */
    Digest store(byte[] definition) throws Refusal {
        try {
            return home.store().putDocument(definition);
        } catch (IOException e) {
            throw new Refusal(
                    Kind.UNAVAILABLE, home.node() + " cannot store the job: " + e.getMessage());
        }
    }
}
