package org.orrery.engine.mission;

import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.protocol.mission.Run;

/** The files in a run's results, each of which is to be an item. */
public record Listing(Run run, List<Digest> results, List<File> files) {
    public Listing {
        results = List.copyOf(results);
        files = List.copyOf(files);
    }

    /** One of them. */
    public record File(Digest tree, String path, long bytes) {}
}
