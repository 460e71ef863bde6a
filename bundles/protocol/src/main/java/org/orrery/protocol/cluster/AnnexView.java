package org.orrery.protocol.cluster;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Resources;

/**
 * Slots behind a queue, which a node offers beside its own.
 *
 * @param id as in {@code NAME@HOST}
 * @param queued how many attempts wait in its queue
 * @param queueSeconds how long plans expect the next to wait there
 * @param closedBecause why it takes no new work, if it takes none
 */
public record AnnexView(
        String id,
        Resources offers,
        Set<String> labels,
        int running,
        int queued,
        double queueSeconds,
        @Nullable String closedBecause) {}
