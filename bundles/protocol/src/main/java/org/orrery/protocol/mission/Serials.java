package org.orrery.protocol.mission;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of serials, held as ranges, so that a stream's whole past takes a few bytes.
 *
 * @param bounds for each series, the first number of each range and the one after its last, rising
 */
public record Serials(Map<String, List<Long>> bounds) {
    public static final Serials NONE = new Serials(Map.of());

    public Serials {
        SortedMap<String, List<Long>> sorted = new TreeMap<>();
        bounds.forEach(
                (series, edges) -> {
                    if (edges.size() % 2 != 0
                            || IntStream.range(1, edges.size())
                                    .anyMatch(at -> edges.get(at - 1) >= edges.get(at))) {
                        throw new IllegalArgumentException(edges + " are not the bounds of ranges");
                    }
                    if (!edges.isEmpty()) {
                        sorted.put(series, List.copyOf(edges));
                    }
                });
        bounds = Collections.unmodifiableMap(sorted);
    }

    /** So many in a row, at least one. */
    public static Serials range(Serial first, long count) {
        return new Serials(Map.of(first.series(), List.of(first.number(), first.number() + count)));
    }

    /** Just this one, or none. */
    public static Serials of(@Nullable Serial serial) {
        return serial == null ? NONE : range(serial, 1);
    }

    /** These, in any order. */
    public static Serials of(Stream<Serial> serials) {
        Map<String, List<Long>> bounds = new HashMap<>();
        for (Serial serial : serials.sorted().distinct().toList()) {
            List<Long> edges = bounds.computeIfAbsent(serial.series(), series -> new ArrayList<>());
            if (!edges.isEmpty() && edges.get(edges.size() - 1) == serial.number()) {
                edges.set(edges.size() - 1, serial.number() + 1);
            } else {
                edges.addAll(List.of(serial.number(), serial.number() + 1));
            }
        }
        return new Serials(bounds);
    }

    /** Whether it has none. */
    public boolean isEmpty() {
        return bounds.isEmpty();
    }

    /** How many it has. */
    public long size() {
        return ranges().mapToLong(Range::count).sum();
    }

    /** Whether it has this one. */
    public boolean contains(Serial serial) {
        return covers(edges(serial.series()), serial.number());
    }

    /**
     * Whether it has any of those. The cost grows with {@code others}, and hardly with this set.
     */
    public boolean meets(Serials others) {
        return others.ranges()
                .anyMatch(
                        range -> {
                            List<Long> edges = edges(range.first().series());
                            int passed = edgesUpTo(edges, range.first().number());
                            return passed % 2 == 1
                                    || (passed < edges.size()
                                            && edges.get(passed) < range.end().number());
                        });
    }

    /** The union. */
    public Serials plus(Serials others) {
        return combine(others, (here, there) -> here || there);
    }

    /** Those that are not among the others. */
    public Serials minus(Serials others) {
        return combine(others, (here, there) -> here && !there);
    }

    /** Its ranges, in order. */
    public Stream<Range> ranges() {
        return bounds.entrySet().stream()
                .flatMap(
                        series -> {
                            List<Long> edges = series.getValue();
                            return IntStream.range(0, edges.size() / 2)
                                    .mapToObj(
                                            at ->
                                                    new Range(
                                                            new Serial(
                                                                    series.getKey(),
                                                                    edges.get(2 * at)),
                                                            edges.get(2 * at + 1)
                                                                    - edges.get(2 * at)));
                        });
    }

    /** Each of them, in order. */
    public Stream<Serial> stream() {
        return ranges().flatMap(
                        range -> LongStream.range(0, range.count()).mapToObj(range.first()::plus));
    }

    private Serials combine(Serials others, BiPredicate<Boolean, Boolean> keeps) {
        Map<String, List<Long>> combined = new HashMap<>(bounds);
        others.bounds.forEach(
                (series, theirs) -> {
                    List<Long> ours = edges(series);
                    List<Long> edges = new ArrayList<>();
                    for (long edge :
                            Stream.concat(ours.stream(), theirs.stream()).sorted().toList()) {
                        if (keeps.test(covers(ours, edge), covers(theirs, edge))
                                != (edges.size() % 2 == 1)) {
                            edges.add(edge);
                        }
                    }
                    combined.put(series, edges);
                });
        return new Serials(combined);
    }

    private List<Long> edges(String series) {
        return bounds.getOrDefault(series, List.of());
    }

    private static boolean covers(List<Long> edges, long number) {
        return edgesUpTo(edges, number) % 2 == 1;
    }

    private static int edgesUpTo(List<Long> edges, long number) {
        int found = Collections.binarySearch(edges, number);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Serials in a row. */
    public record Range(Serial first, long count) {
        /** The one after its last. */
        public Serial end() {
            return first.plus(count);
        }
    }
}
