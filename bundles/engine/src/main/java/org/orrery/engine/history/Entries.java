package org.orrery.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Fact;

/**
 * A history's entries, by key and by position. There is one for each attempt of every open job, and
 * the JDK's maps would take three times the room.
 */
final class Entries {
    private static final int LEAST_ROOM = 64;

    private @Nullable Entry[] buckets = new Entry[LEAST_ROOM];
    private int size;

    // In order. A place is vacant once its entry has moved on or been dropped.
    private long[] positions = new long[LEAST_ROOM];
    private @Nullable Entry[] places = new Entry[LEAST_ROOM];
    private int length;

    private long end;

    int size() {
        return size;
    }

    /** The latest position that has been given out. */
    long end() {
        return end;
    }

    @Nullable Entry find(String key) {
        int hash = key.hashCode();
        Entry entry = buckets[bucketOf(hash)];
        while (entry != null && (entry.hash != hash || !entry.fact.key().equals(key))) {
            entry = entry.next;
        }
        return entry;
    }

    /** Adds the first fact of a key, at the end. */
    Entry add(String key, Fact fact) {
        Entry entry = new Entry(fact, key.hashCode());
        makeRoom();
        append(entry);
        link(entry);
        size++;
        return entry;
    }

    void moveToEnd(Entry entry) {
        makeRoom();
        vacate(entry);
        append(entry);
    }

    void drop(Entry entry) {
        int bucket = bucketOf(entry.hash);
        if (entry.equals(buckets[bucket])) {
            buckets[bucket] = entry.next;
        }
        for (Entry other = buckets[bucket]; other != null; other = other.next) {
            other.next = entry.equals(other.next) ? entry.next : other.next;
        }
        vacate(entry);

        size--;
        if (places.length > LEAST_ROOM && size < places.length / 8) {
            rebuild();
        }
    }

    /** In order. Nothing may be changed meanwhile. */
    Iterable<Entry> after(long position) {
        int found = Arrays.binarySearch(positions, 0, length, position);
        return () -> from(found >= 0 ? found + 1 : -found - 1);
    }

    private Iterator<Entry> from(int first) {
        return IntStream.range(first, length)
                .filter(place -> places[place] != null)
                .mapToObj(place -> requireNonNull(places[place]))
                .iterator();
    }

    private void vacate(Entry entry) {
        places[Arrays.binarySearch(positions, 0, length, entry.position)] = null;
    }

    private void makeRoom() {
        if (length == places.length) {
            rebuild();
        }
    }

    private void append(Entry entry) {
        entry.position = ++end;
        positions[length] = end;
        places[length++] = entry;
    }

    private void link(Entry entry) {
        int bucket = bucketOf(entry.hash);
        entry.next = buckets[bucket];
        buckets[bucket] = entry;
    }

    /** Closes the vacant places, and sizes all to what is left. */
    private void rebuild() {
        Entry[] kept = Arrays.stream(places).filter(Objects::nonNull).toArray(Entry[]::new);
        int room = Math.max(LEAST_ROOM, kept.length * 3 / 2);
        places = Arrays.copyOf(kept, room);
        positions = new long[room];
        length = kept.length;
        Arrays.setAll(positions, place -> place < length ? kept[place].position : 0);
        buckets = new Entry[room];
        Arrays.stream(kept).forEach(this::link);
    }

    private int bucketOf(int hash) {
        return Math.floorMod(hash, buckets.length);
    }
}
