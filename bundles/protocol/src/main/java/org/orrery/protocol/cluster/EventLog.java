package org.orrery.protocol.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What has happened since the mapper took office, as far as it still has that.
 *
 * @param events oldest first
 * @param counts how many of each kind there have been, with those that it no longer has
 */
public record EventLog(List<Event> events, Map<Kind, Long> counts) {
    public EventLog {
        events = List.copyOf(events);
        counts = Collections.unmodifiableMap(new TreeMap<>(counts));
    }

    /**
     * One thing that happened.
     *
     * @param id unique across mappers
     * @param ageSeconds how long ago
     * @param subject the id of the job for {@link Kind#JOB} and {@link Kind#REMAP}, the name of the
     *     scheduler for {@link Kind#SCHEDULER}, and otherwise the id of the node
     */
    public record Event(String id, double ageSeconds, Kind kind, String subject, String text) {}

    /** What an event is about. */
    public enum Kind {
        /** A node has become the mapper. */
        MAPPER,
        /** A node has been lost. */
        LOSS,
        /** A node has joined, returned, or begun or ceased to take work. */
        NODE,
        SCHEDULER,
        /** A new plan has some of a job's tasks on other nodes than before. */
        REMAP,
        /** A job is in another state. */
        JOB
    }
}
