package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.plan.OpenJob;

/** Which nodes have which shipped files, across jobs, so that plans count only missing bytes. */
final class ShippedFiles {
    /** Beyond this the least recently used is forgotten, which costs only a worse estimate. */
    private static final int MAX_FILES = 10_000;

    private final Map<Digest, Set<String>> holders = new LinkedHashMap<>(16, 0.75f, true);

    /** An assignment has started, so its node has its files. */
    void arrived(Lease lease) {
        Map<String, Content> files = lease.task.job.definition.files();
        for (String path : lease.task.task.modes().get(lease.mode).files()) {
            holders.computeIfAbsent(
                            requireNonNull(files.get(path)).digest(), digest -> new TreeSet<>())
                    .add(lease.node());
            if (holders.size() > MAX_FILES) {
                holders.remove(holders.keySet().iterator().next());
            }
        }
    }

    /** A job's files, by path. */
    Map<String, OpenJob.Stored> of(JobRun job) {
        Map<String, OpenJob.Stored> stored = new HashMap<>();
        job.definition
                .files()
                .forEach(
                        (path, content) -> {
                            Set<String> nodes =
                                    new TreeSet<>(holders.getOrDefault(content.digest(), Set.of()));
                            nodes.add(job.origin);
                            stored.put(path, new OpenJob.Stored(content, List.copyOf(nodes)));
                        });
        return stored;
    }
}
