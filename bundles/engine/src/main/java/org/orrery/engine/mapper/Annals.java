package org.orrery.engine.mapper;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.EventLog.Kind;

/** The latest events of one term, for users to read. Nothing is decided by them. */
final class Annals {
    /**
     * Each kind has its own room, so that a stream of jobs does not push out the loss of a node.
     */
    private static final int MAX_OF_A_KIND = 200;

    private final String prefix;
    private final Map<Kind, Deque<Entry>> entries = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private long serial;

    Annals(Office office, long nowNanos) {
        prefix = Long.toUnsignedString(office.term().number(), Character.MAX_RADIX) + "-";
        for (Kind kind : Kind.values()) {
            counts.put(kind, 0L);
        }
        String mapper = office.term().mapper();
        note(
                Kind.MAPPER,
                mapper,
                mapper
                        + " became the mapper"
                        + (office.fallen() == null ? "" : " in place of " + office.fallen()),
                nowNanos);
    }

    void note(Kind kind, String subject, String text, long nowNanos) {
        Deque<Entry> ofKind = entries.computeIfAbsent(kind, any -> new ArrayDeque<>());
        if (ofKind.size() == MAX_OF_A_KIND) {
            ofKind.removeFirst();
        }
        ofKind.addLast(new Entry(++serial, nowNanos, kind, subject, text));
        counts.merge(kind, 1L, Long::sum);
    }

    /** Those after the event with this id, or all if it is not one of this term's. */
    EventLog after(String id, long nowNanos) {
        long seen =
                id.matches(prefix + "\\d{1,18}")
                        ? Long.parseLong(id.substring(prefix.length()))
                        : 0;
        return new EventLog(
                entries.values().stream()
                        .flatMap(Deque::stream)
                        .filter(entry -> entry.serial > seen)
                        .sorted(Comparator.comparingLong(Entry::serial))
                        .map(
                                entry ->
                                        new EventLog.Event(
                                                prefix + entry.serial,
                                                (nowNanos - entry.atNanos) / 1e9,
                                                entry.kind,
                                                entry.subject,
                                                entry.text))
                        .toList(),
                counts);
    }

    private record Entry(long serial, long atNanos, Kind kind, String subject, String text) {}
}
