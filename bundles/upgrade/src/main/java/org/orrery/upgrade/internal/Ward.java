package org.orrery.upgrade.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.upgrade.Patient;
import org.orrery.protocol.upgrade.Patient.Finding;

/**
 * What the agent works with.
 *
 * @param patient null while the node's own bundles are not running
 * @param patience how long a node has to get well after a change
 * @param isRetired whether this instance of the bundle has been stopped
 */
record Ward(
        Archive archive,
        Container container,
        Fuse fuse,
        Supplier<@Nullable Patient> patient,
        Duration patience,
        BooleanSupplier isRetired) {
    private static final String NODE = "node";

    /** All that can be found out about the node's health. */
    List<Finding> examine(List<String> witnesses, Set<String> revisions)
            throws IOException, InterruptedException {
        List<Finding> findings = new ArrayList<>();
        try {
            findings.addAll(container.examine(revisions));
        } catch (IllegalStateException e) {
            findings.add(
                    new Finding(
                            "framework", Finding.Kind.DELAY, "its bundles keep changing: " + e));
        }
        Patient node = patient.get();
        if (node == null) {
            findings.add(new Finding(NODE, Finding.Kind.DELAY, "its own services do not start"));
            return findings;
        }
        try {
            findings.addAll(node.examine(witnesses));
        } catch (RuntimeException | LinkageError e) {
            findings.add(new Finding(NODE, Finding.Kind.DELAY, "its own services throw " + e));
        }
        return findings;
    }

    boolean hears(List<String> witnesses) throws InterruptedException {
        Patient node = patient.get();
        return node != null && node.hears(witnesses);
    }

    /** Those that the node knows of, in their order. */
    List<Rollout> rollouts() {
        Patient node = patient.get();
        return node == null ? List.of() : node.rollouts();
    }

    void announce(@Nullable Uptake uptake, List<String> notices) {
        Optional.ofNullable(patient.get()).ifPresent(node -> node.announce(uptake, notices));
    }
}
