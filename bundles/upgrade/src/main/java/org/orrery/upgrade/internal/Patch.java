package org.orrery.upgrade.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;

/**
 * How some parts of a node are to be. It says nothing of how they were, so it can be applied twice,
 * and the way back is another patch.
 *
 * @param files by their path in the node's own Maven repository, which hides the distribution's;
 *     {@link Digest#NONE} for none
 * @param bundles those that belong to no feature, by location: whether each is installed
 * @param repositories of features, by address: whether each is known
 * @param features as Karaf's requirements: whether each is made
 */
record Patch(
        Map<String, Digest> files,
        List<Setting> settings,
        Map<String, Boolean> bundles,
        Map<String, Boolean> repositories,
        Map<String, Boolean> features) {
    static final Patch NONE = new Patch(Map.of(), List.of(), Map.of(), Map.of(), Map.of());

    Patch with(List<Setting> others) {
        return new Patch(files, others, bundles, repositories, features);
    }

    /** This one and then another, in one. */
    Patch then(Patch later) {
        return new Patch(
                merge(files, later.files),
                Stream.concat(settings.stream(), later.settings.stream()).toList(),
                merge(bundles, later.bundles),
                merge(repositories, later.repositories),
                merge(features, later.features));
    }

    private static <V> Map<String, V> merge(Map<String, V> earlier, Map<String, V> later) {
        Map<String, V> merged = new TreeMap<>(earlier);
        merged.putAll(later);
        return merged;
    }
}
