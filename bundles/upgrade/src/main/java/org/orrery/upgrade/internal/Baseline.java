package org.orrery.upgrade.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.orrery.protocol.upgrade.Patient.Finding;

/**
 * A node's health before a trial.
 *
 * @param witnesses the nodes that it is judged against
 * @param revisions names its bundles as they were
 * @param wasSound by subject
 */
record Baseline(List<String> witnesses, Set<String> revisions, Map<String, Boolean> wasSound) {
    static Baseline of(List<String> witnesses, Set<String> revisions, List<Finding> findings) {
        return new Baseline(
                witnesses,
                revisions,
                findings.stream()
                        .collect(
                                Collectors.toMap(
                                        Finding::subject,
                                        finding -> finding.fault() == null,
                                        Boolean::logicalAnd)));
    }

    /** The faults among these that count against an upgrade, the most telling first. */
    List<Finding> regressions(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.fault() != null)
                .filter(
                        finding ->
                                wasSound.getOrDefault(
                                        finding.subject(),
                                        finding.kind() == Finding.Kind.DEFECT
                                                || finding.kind() == Finding.Kind.DELAY))
                .sorted(Comparator.comparing(Finding::kind))
                .toList();
    }
}
