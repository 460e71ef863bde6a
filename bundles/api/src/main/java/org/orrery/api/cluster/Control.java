package org.orrery.api.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.orrery.api.model.Job;
import org.osgi.annotation.versioning.ProviderType;

/** A cluster's operations, as one of its nodes offers them. */
@ProviderType
public interface Control {
    /** The mapper's HTTP address if it is on another node. All but {@link #log} belong there. */
    Optional<String> mapperElsewhere() throws Refusal;

    /** The nodes, plug-ins and jobs. */
    ClusterView status() throws Refusal;

    /**
     * Accepts a job whose files are in this node's store. Submitting it again under the same id
     * changes nothing.
     */
    JobSummary submit(String id, Job job) throws Refusal;

    /** One job, task by task. */
    JobView job(String id) throws Refusal;

    /** Ends a job, unless it has ended. */
    JobSummary cancel(String id) throws Refusal;

    /** Makes the plug-in of this name the cluster's scheduler. */
    void chooseScheduler(String name) throws Refusal;

    /** Opens a log of an attempt that ran on this node. */
    InputStream log(String assignment, Log log) throws Refusal, IOException;

    /** An attempt's logs. */
    enum Log {
        STDOUT,
        STDERR
    }
}
