package org.orrery.api.estimate;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Link;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Says how fast files move. It measures on every node, the measures travel in the nodes' reports,
 * and it estimates on the mapper's node. Where no estimator has an answer, the nodes' settings
 * stand.
 */
@ConsumerType
public interface LinkEstimator {
    /** The most measures that a node reports for one estimator. */
    int MAX_MEASURES = 256;

    /** A measure with a longer name is left out. */
    int MAX_NAME_LENGTH = 256;

    /**
     * What this node can tell of its links, under names of the estimator's choosing. It is asked
     * about once a second.
     *
     * @param transfers the latest from each other node to this one, oldest first
     * @throws IOException if a source cannot be read; {@code status} shows the message
     */
    Map<String, Double> measure(List<Transfer> transfers) throws IOException, InterruptedException;

    /**
     * The rate that a transfer would get, for each pair of nodes of which anything is known. It is
     * asked before each round of planning, so it should answer at once.
     *
     * @param measures what each node last measured, by its id
     * @throws IOException if a source cannot be read; {@code status} shows the message
     */
    List<Link> estimate(Map<String, Map<String, Double>> measures)
            throws IOException, InterruptedException;

    /** Whether the host should now and then fetch a few bytes over a link that has been idle. */
    default boolean wantsProbes() {
        return false;
    }
}
