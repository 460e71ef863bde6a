package org.orrery.protocol.history;

import java.util.List;
import org.orrery.protocol.cluster.JobView;

/**
 * An ended job, which travels as a blob. Nodes drop its attempts from their histories, so a change
 * of mapper costs the same however many jobs have ended.
 *
 * @param attempts what a retry starts from; empty for a job that is done
 */
public record JobArchive(JobView view, List<Attempt> attempts) {
    public JobArchive {
        attempts = List.copyOf(attempts);
    }
}
