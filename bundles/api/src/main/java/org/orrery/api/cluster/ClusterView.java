package org.orrery.api.cluster;

import java.util.List;

/**
 * A cluster, as its mapper sees it.
 *
 * @param connected whether the mapper's node has a broker
 * @param scheduler the one in use
 * @param schedulers those installed on the mapper's node
 * @param links those whose rates are stated or estimated
 * @param problems what an operator should know, in words
 */
public record ClusterView(
        String mapper,
        boolean connected,
        String scheduler,
        List<String> schedulers,
        List<NodeView> nodes,
        List<LinkView> links,
        List<JobSummary> jobs,
        List<String> problems) {}
