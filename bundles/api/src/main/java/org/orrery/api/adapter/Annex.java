package org.orrery.api.adapter;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;

/**
 * What an {@link AnnexAdapter} offers.
 *
 * @param capacity the most that attempts may hold at once, in its queue or out of it
 * @param speed a task's {@code seconds} are divided by this
 * @param queueSeconds a first guess at how long a task waits to start. The host learns the rest
 * @param closedBecause why it takes no new work, if it takes none
 */
public record Annex(
        Resources capacity,
        Set<String> labels,
        double speed,
        double queueSeconds,
        @Nullable String closedBecause) {
    public Annex {
        labels = Set.copyOf(labels);
    }

    /** This annex, taking no new work. */
    public Annex closed(String reason) {
        return new Annex(capacity, labels, speed, queueSeconds, reason);
    }

    /** As schedulers see it, when the adapter of this name runs on {@code host}. */
    public Node asNode(String name, String host) {
        return new Node(
                name + Node.AT + host,
                speed,
                capacity,
                labels,
                List.of(),
                closedBecause,
                queueSeconds);
    }
}
