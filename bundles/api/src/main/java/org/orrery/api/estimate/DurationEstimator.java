package org.orrery.api.estimate;

import java.util.OptionalDouble;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.osgi.annotation.versioning.ConsumerType;

/** Says how long tasks take. Where no estimator has an answer, the job's own guess stands. */
@ConsumerType
public interface DurationEstimator {
    /** The seconds that {@code task} of {@code job} would take in {@code mode} on {@code node}. */
    OptionalDouble seconds(Job job, Task task, Mode mode, Node node);
}
