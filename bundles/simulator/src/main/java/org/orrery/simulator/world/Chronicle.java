package org.orrery.simulator.world;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** What has happened in a run, for people to read. */
public final class Chronicle {
    /** Beyond this many entries, the oldest are dropped. */
    private static final int MAX_ENTRIES = 20_000;

    private final Timetable timetable;
    private final Deque<Entry> entries = new ArrayDeque<>();

    Chronicle(Timetable timetable) {
        this.timetable = timetable;
    }

    /** Oldest first. */
    public List<Entry> entries() {
        return List.copyOf(entries);
    }

    void note(Topic topic, String text) {
        if (entries.size() == MAX_ENTRIES) {
            entries.removeFirst();
        }
        entries.add(new Entry(timetable.nowSeconds(), topic, text));
    }

    /** One thing that happened. */
    public record Entry(double seconds, Topic topic, String text) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%7.1f  %s", seconds, text);
        }
    }

    /** What an entry is about. */
    public enum Topic {
        FAULT,
        CLUSTER,
        USER,
        TASK
    }
}
