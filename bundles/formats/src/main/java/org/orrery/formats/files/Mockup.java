package org.orrery.formats.files;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What stands in for a mission's sensors and programs when it is simulated.
 *
 * @param overheadSeconds what each start of a run costs before its work begins, also after a
 *     preemption
 * @param sensors by buffer
 * @param habits by application
 */
public record Mockup(
        double durationSeconds,
        double overheadSeconds,
        Map<String, Sensor> sensors,
        Map<String, Habit> habits) {
    public static final double DEFAULT_SECONDS = 3_600;

    public Mockup {
        sensors = Map.copyOf(sensors);
        habits = Map.copyOf(habits);
    }

    /** That of a buffer which has an inlet. */
    public Sensor sensor(String buffer) {
        return sensors.getOrDefault(buffer, Sensor.USUAL);
    }

    /** That of an application. */
    public Habit habit(String application) {
        return habits.getOrDefault(application, Habit.USUAL);
    }

    /**
     * Delivers items of one size at even intervals, to each of its buffer's nodes in turn.
     *
     * @param detections how often each event is raised in one interval, on average. They come at
     *     random moments, as a Poisson process, however far behind the mission is
     */
    public record Sensor(double bytesPerSecond, long itemBytes, Map<String, Double> detections) {
        public static final Sensor USUAL = new Sensor(100_000, 1_000_000, Map.of());

        public Sensor {
            detections = Collections.unmodifiableMap(new TreeMap<>(detections));
        }

        /** The time from one item to the next. */
        public double intervalSeconds() {
            return itemBytes / bytesPerSecond;
        }
    }

    /**
     * What an application's runs do.
     *
     * @param files how many each result holds; null for one for each item, or one if there are no
     *     items
     * @param fileBytes the size of each; null for the mean of its items
     * @param checkpoints whether it commits one after each item
     * @param raises how often it raises each event for one item, or in one run with no items, on
     *     average. The counts follow Poisson's distribution
     */
    public record Habit(
            @Nullable Integer files,
            @Nullable Long fileBytes,
            boolean checkpoints,
            Map<String, Double> raises) {
        public static final Habit USUAL = new Habit(null, null, false, Map.of());

        public Habit {
            raises = Collections.unmodifiableMap(new TreeMap<>(raises));
        }
    }
}
