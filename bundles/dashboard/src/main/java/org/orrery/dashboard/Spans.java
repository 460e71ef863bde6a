package org.orrery.dashboard;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A set of moments, as stretches of time that do not overlap. */
final class Spans {
    private final NavigableMap<Double, Double> finishByStart = new TreeMap<>();

    void add(double start, double finish) {
        if (finish <= start) {
            return;
        }
        Map.Entry<Double, Double> before = finishByStart.floorEntry(start);
        double first = before != null && before.getValue() >= start ? before.getKey() : start;
        Map<Double, Double> joined = finishByStart.subMap(first, true, finish, true);
        double last = joined.values().stream().reduce(finish, Math::max);
        joined.clear();
        finishByStart.put(first, last);
    }

    /** Those that have a part between two times, cut to that part. */
    void forEachWithin(double from, double until, Stretch action) {
        finishByStart
                .subMap(
                        Objects.requireNonNullElse(finishByStart.floorKey(from), from),
                        true,
                        until,
                        true)
                .forEach(
                        (start, finish) -> {
                            if (Math.min(until, finish) > Math.max(from, start)) {
                                action.accept(Math.max(from, start), Math.min(until, finish));
                            }
                        });
    }

    double secondsWithin(double from, double until) {
        double[] sum = {0};
        forEachWithin(from, until, (start, finish) -> sum[0] += finish - start);
        return sum[0];
    }

    interface Stretch {
        void accept(double start, double finish);
    }
}
