package org.orrery.node.internal.load;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Load;

/**
 * What the latest samples say by themselves. A model has learnt from the past, so it cannot know
 * that an owner has just started a program: this overrules it.
 */
final class RecentLoad {
    /** How many of the latest samples matter. They tell how much the load jitters. */
    static final int SAMPLES = 60;

    /** The median of three follows a change at its second sample, and never follows a blip. */
    private static final int LEVEL_SAMPLES = 3;

    private static final int MEAN_SAMPLES = 10;

    /**
     * A rise is believed in this many steps, one with each sample. Most bursts are over before
     * then, and a plan that took one to last would be worse for the whole job.
     */
    private static final int RISING_STEPS = 3;

    /**
     * What a node sees at first is mostly its own start: the machine's boot, the command, and other
     * nodes. That must not skew the first plan, so no load is expected to last until then.
     */
    private static final int SETTLING_SAMPLES = 10;

    /** A tenth of the cores' time, or of a thread, is too little to move work for. */
    private static final double MIN_TOLERANCE = 0.1;

    /** In mean steps between samples. Noise alone seldom takes the level this far from its mean. */
    private static final double TOLERATED_STEPS = 2;

    /** The largest steps are changes and blips, which must not hide the next change. */
    private static final int EXCEPTIONAL_STEPS = 6;

    private final List<Load> samples;
    private final Load level;
    private final Load tolerance;

    /** Takes up to {@link #SAMPLES} samples and at least one, oldest first. */
    RecentLoad(List<Load> samples) {
        this.samples = samples;
        this.level = Measure.load(measure -> levelBefore(0, measure));
        this.tolerance = Measure.load(measure -> tolerance(measure.series(samples)));
    }

    /** The mean of the last few seconds, blips and all. */
    Load now() {
        return mean(last(LEVEL_SAMPLES));
    }

    /**
     * The mean at the present level, without blips, what came before a change, and part of a recent
     * rise.
     */
    Load lasting() {
        if (samples.size() < SETTLING_SAMPLES) {
            return Load.NONE;
        }
        Stream<Load> atLevel = last(MEAN_SAMPLES).stream().filter(this::agreesWith);
        Load mean = mean(Stream.concat(Stream.of(level), atLevel).toList());
        return Measure.load(measure -> Math.max(0, measure.of(mean) - unproven(measure)));
    }

    /** Whether jitter can account for the distance of a load from the present level. */
    boolean agreesWith(Load load) {
        return Stream.of(Measure.values())
                .allMatch(each -> Math.abs(each.of(load) - each.of(level)) <= each.of(tolerance));
    }

    /** How much of the present level is too new to count. Jitter is no rise. */
    private double unproven(Measure measure) {
        double present = measure.of(level);
        double lowest = present;
        double sum = 0;
        for (int age = 1; age < RISING_STEPS; age++) {
            lowest = Math.min(lowest, levelBefore(age, measure));
            sum += present - lowest;
        }
        return present - lowest > measure.of(tolerance) ? sum / RISING_STEPS : 0;
    }

    /** The level as it was {@code age} samples ago. */
    private double levelBefore(int age, Measure measure) {
        int end = samples.size() - age;
        return median(measure.series(samples.subList(Math.max(0, end - LEVEL_SAMPLES), end)));
    }

    private List<Load> last(int count) {
        return samples.subList(Math.max(0, samples.size() - count), samples.size());
    }

    private static double tolerance(double[] values) {
        double steps =
                IntStream.range(1, values.length)
                        .mapToDouble(at -> Math.abs(values[at] - values[at - 1]))
                        .sorted()
                        .limit(Math.max(0, values.length - 1 - EXCEPTIONAL_STEPS))
                        .sum();
        // Divided by a full span, lest a new node take its first changes for jitter.
        return Math.max(MIN_TOLERANCE, TOLERATED_STEPS * steps / SAMPLES);
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[(values.length - 1) / 2];
    }

    private static Load mean(List<Load> loads) {
        return Measure.load(measure -> Arrays.stream(measure.series(loads)).sum() / loads.size());
    }
}
