package org.orrery.protocol.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cluster, as its mapper sees it.
 *
 * @param connected whether the mapper's node has a broker
 * @param scheduler the one in use
 * @param schedulerFault the last failure of a scheduler since one was chosen or installed, even if
 *     all is well again
 * @param schedulers those installed on the mapper's node
 * @param links those whose rates are stated or estimated
 * @param problems what an operator should know, in words
 */
public record ClusterView(
        String mapper,
        boolean connected,
        String scheduler,
        @Nullable String schedulerFault,
        List<String> schedulers,
        List<NodeView> nodes,
        List<LinkView> links,
        List<JobSummary> jobs,
        List<String> problems) {}
