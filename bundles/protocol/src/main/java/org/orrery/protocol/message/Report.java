package org.orrery.protocol.message;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Figures;
import org.orrery.api.model.Resources;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Vitals;

/**
 * A node's state, for the mapper.
 *
 * @param stalledMillis for how long the node has been held up since it started, all told. It tells
 *     a late sender from a late message
 * @param follows the mapper that it takes maps from. Any other only echoes this report
 * @param map the map that the node had acted on when it wrote this
 * @param read how far it has read that mapper's history
 * @param synced how much of that would outlast a power cut
 * @param news what that mapper has not acknowledged of the node's own history
 * @param vitals null until the node has first measured them
 */
public record Report(
        Offer offer,
        Stamp stamp,
        long stalledMillis,
        @Nullable Term follows,
        @Nullable MapVersion map,
        Work work,
        long read,
        long synced,
        Page news,
        @Nullable Vitals vitals)
        implements Message {
    public Report {
        Stream.of(offer, stamp, work, news).forEach(Objects::requireNonNull);
    }

    @Override
    public String sender() {
        return offer.node().id();
    }

    /** This report with other news. */
    public Report with(Page page) {
        return new Report(
                offer, stamp, stalledMillis, follows, map, work, read, synced, page, vitals);
    }

    /** Whether the node had acted on {@code version}, or a later map, when it wrote this. */
    public boolean hasSeen(MapVersion version) {
        return map != null && map.hasReached(version);
    }

    /**
     * What a node is busy with.
     *
     * @param running the seconds for which each attempt has run, by assignment
     * @param stopping withdrawn assignments that still hold resources
     * @param waits why assignments that only this node can explain have not started. What keeps it
     *     from taking items in, or from delivering them, is here too, under {@link #inletKey} or
     *     the lot's key
     * @param unreachable what it keeps failing to fetch
     * @param ready the gangs that it has inputs and room for, with its address in each
     * @param free what no attempt holds of the node itself
     * @param queued why those of the running attempts that wait in an annex's queue do so. That
     *     time is no part of their seconds
     * @param queueSeconds how long a task that is given to an annex now will wait, by annex
     */
    public record Work(
            Map<String, Double> running,
            Set<String> stopping,
            Map<String, String> waits,
            List<Asset> unreachable,
            Map<String, String> ready,
            Resources free,
            Map<String, String> queued,
            Map<String, Double> queueSeconds) {
        public Work {
            running = Collections.unmodifiableMap(new TreeMap<>(running));
            stopping = Set.copyOf(stopping);
            waits = Map.copyOf(waits);
            unreachable = List.copyOf(unreachable);
            ready = Map.copyOf(ready);
            queued = Map.copyOf(queued);
            queueSeconds = Map.copyOf(queueSeconds);
            queueSeconds.values().forEach(seconds -> Figures.measured("queueSeconds", seconds));
        }

        /** Names the inlet of a buffer among the waits. */
        public static String inletKey(String mission, String buffer) {
            return "inlet/" + mission + "/" + buffer;
        }

        /** Whether any process of an assignment may live. */
        public boolean occupies(String assignment) {
            return running.containsKey(assignment) || stopping.contains(assignment);
        }
    }
}
