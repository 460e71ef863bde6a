package org.orrery.engine.estimate;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.orrery.api.model.Profile;
import org.orrery.protocol.model.Vitals;

/**
 * What the mapper knows that estimators go by.
 *
 * @param vitals by node
 */
public record Evidence(List<Profile> profiles, Map<String, Vitals> vitals) {
    public Evidence {
        profiles = List.copyOf(profiles);
        vitals = Map.copyOf(vitals);
    }

    /** What each node has measured for the link estimator of this name. */
    public Map<String, Map<String, Double>> measures(String estimator) {
        Map<String, Map<String, Double>> byNode = new TreeMap<>();
        vitals.forEach(
                (node, each) -> byNode.put(node, each.links().getOrDefault(estimator, Map.of())));
        return byNode;
    }
}
