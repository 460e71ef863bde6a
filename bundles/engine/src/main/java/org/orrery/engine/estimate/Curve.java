package org.orrery.engine.estimate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;

/**
 * A task's footprint as a function of its input's size, drawn through the footprints of its runs.
 */
public final class Curve {
    /** Inputs that differ by less than this factor are of one size. */
    private static final double SIZE_STEP = 1.5;

    /** Below this, the size of an input says nothing. */
    private static final double TRIFLE_BYTES = 4096;

    /** Enough runs of one size to outvote an odd one, and few enough to follow a change. */
    private static final int RUNS_OF_A_SIZE = 3;

    /**
     * The least share of a measure's variance that size must explain, for a trend to be followed.
     */
    private static final double LEAST_FIT = 0.7;

    /** The median footprint of each size, smallest first. */
    private final NavigableMap<Long, Footprint> points = new TreeMap<>();

    private final List<Footprint> runs;
    private final Map<Measure, Double> slopes = new EnumMap<>(Measure.class);

    /** The curve through some footprints, of which there must be one. */
    public Curve(List<Footprint> runs) {
        this.runs = runs;
        for (List<Footprint> alike :
                runs.stream().collect(Collectors.groupingBy(Curve::size)).values()) {
            long bytes = (long) median(alike.stream().mapToDouble(Footprint::inputBytes));
            points.put(
                    bytes,
                    footprint(bytes, measure -> median(alike.stream().mapToDouble(measure::of))));
        }
    }

    /** The footprints worth keeping after one more run, oldest first. */
    public static List<Footprint> extend(List<Footprint> kept, Footprint latest) {
        List<Footprint> next = new ArrayList<>(kept);
        List<Footprint> alike = kept.stream().filter(run -> size(run) == size(latest)).toList();
        if (alike.size() >= RUNS_OF_A_SIZE) {
            next.remove(alike.get(0));
        } else if (next.size() >= Profile.MAX_FOOTPRINTS) {
            next.remove(0);
        }
        next.add(latest);
        return next;
    }

    /** The median footprint of each size of input, smallest first. */
    public List<Footprint> points() {
        return List.copyOf(points.values());
    }

    /** What to expect of a run with this much input. */
    public Footprint at(long inputBytes) {
        Map.Entry<Long, Footprint> below = points.floorEntry(inputBytes);
        Map.Entry<Long, Footprint> above = points.ceilingEntry(inputBytes);
        if (below == null || above == null || below.equals(above)) {
            Footprint nearest = requireNonNull(below == null ? above : below).getValue();
            return footprint(inputBytes, measure -> beyond(nearest, inputBytes, measure));
        }
        double share = (double) (inputBytes - below.getKey()) / (above.getKey() - below.getKey());
        return footprint(
                inputBytes,
                measure ->
                        (1 - share) * measure.of(below.getValue())
                                + share * measure.of(above.getValue()));
    }

    /** Whether there have been runs of about this size, or both smaller and larger ones. */
    boolean covers(long inputBytes) {
        return ratio(inputBytes, points.lastKey()) <= SIZE_STEP
                && ratio(points.firstKey(), inputBytes) <= SIZE_STEP;
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** A smaller input saves no more than its share. */
    private double beyond(Footprint nearest, long inputBytes, Measure measure) {
        double known = measure.of(nearest);
        if (measure == Measure.THREADS) {
            return known;
        }
        double slope = slopes.computeIfAbsent(measure, this::slope);
        return Math.max(
                known + slope * (inputBytes - nearest.inputBytes()),
                known * Math.min(1, ratio(inputBytes, nearest.inputBytes())));
    }

    /** By least squares; 0 unless the measure clearly grows with the size. */
    private double slope(Measure measure) {
        if (ratio(points.lastKey(), points.firstKey()) < SIZE_STEP) {
            return 0;
        }
        double meanBytes = runs.stream().mapToDouble(Footprint::inputBytes).average().orElseThrow();
        double meanValue = runs.stream().mapToDouble(measure::of).average().orElseThrow();
        double together = 0;
        double ofBytes = 0;
        double ofValues = 0;
        for (Footprint run : runs) {
            double bytes = run.inputBytes() - meanBytes;
            double value = measure.of(run) - meanValue;
            together += bytes * value;
            ofBytes += bytes * bytes;
            ofValues += value * value;
        }
        return together > 0 && together * together >= LEAST_FIT * ofBytes * ofValues
                ? together / ofBytes
                : 0;
    }

    private static double ratio(long bytes, long otherBytes) {
        return (bytes + TRIFLE_BYTES) / (otherBytes + TRIFLE_BYTES);
    }

    private static int size(Footprint run) {
        return (int) (Math.log(ratio(run.inputBytes(), 0)) / Math.log(SIZE_STEP));
    }

    private static Footprint footprint(long inputBytes, ToDoubleFunction<Measure> value) {
        return new Footprint(
                inputBytes,
                value.applyAsDouble(Measure.SECONDS),
                value.applyAsDouble(Measure.BUSY),
                value.applyAsDouble(Measure.CPU),
                Math.max(1, value.applyAsDouble(Measure.THREADS)),
                Math.round(value.applyAsDouble(Measure.MEMORY)),
                Math.round(value.applyAsDouble(Measure.OUTPUT)));
    }

    private enum Measure {
        SECONDS,
        BUSY,
        CPU,
        THREADS,
        MEMORY,
        OUTPUT;

        double of(Footprint run) {
            return switch (this) {
                case SECONDS -> run.seconds();
                case BUSY -> run.busySeconds();
                case CPU -> run.cpuSeconds();
                case THREADS -> run.threads();
                case MEMORY -> (double) run.peakMemoryBytes();
                case OUTPUT -> (double) run.outputBytes();
            };
        }
    }
}
