package org.orrery.simulator.world;

import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Virtual time: things to do, in the order of their time and then of their entry. */
final class Timetable {
    /** Entries at one instant after which the engine is taken to be going round in circles. */
    private static final int MAX_AT_ONCE = 5_000_000;

    private final PriorityQueue<Entry> entries =
            new PriorityQueue<>(
                    Comparator.comparingLong(Entry::atNanos).thenComparingLong(Entry::serial));
    private long nowNanos;
    private long serial;

    long nowNanos() {
        return nowNanos;
    }

    double nowSeconds() {
        return nowNanos / 1e9;
    }

    void after(double seconds, Runnable action) {
        entries.add(new Entry(nowNanos + Math.round(seconds * 1e9), serial++, action));
    }

    void runFor(Duration duration, BooleanSupplier enough) {
        long endNanos = nowNanos + duration.toNanos();
        int atOnce = 0;
        while (!enough.getAsBoolean()) {
            Entry next = entries.peek();
            if (next == null || next.atNanos() > endNanos) {
                nowNanos = endNanos;
                return;
            }
            atOnce = next.atNanos() == nowNanos ? atOnce + 1 : 0;
            Breach.unless(
                    atOnce < MAX_AT_ONCE, () -> "messages go round and round, and no time passes");
            nowNanos = next.atNanos();
            entries.remove().action().run();
        }
    }

    private record Entry(long atNanos, long serial, Runnable action) {}
}
