package org.orrery.api.estimate;

import java.util.OptionalDouble;
import org.orrery.api.model.Node;
import org.osgi.annotation.versioning.ConsumerType;

/** Says how fast files move. Where no estimator has an answer, the nodes' settings stand. */
@ConsumerType
public interface LinkEstimator {
    /** The rate that a transfer between two nodes would get. */
    OptionalDouble bytesPerSecond(Node one, Node other);
}
