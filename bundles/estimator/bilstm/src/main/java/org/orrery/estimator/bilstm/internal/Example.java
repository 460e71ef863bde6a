package org.orrery.estimator.bilstm.internal;

/**
 * A moment in a series.
 *
 * @param now how many of its values are past
 * @param change from the last of those to the mean of the values that follow
 */
record Example(Series series, int now, double change) {
    static Example at(Series series, int now, int horizon) {
        return new Example(series, now, series.meanAbove(now - 1, now, now + horizon));
    }

    /** The end of a series, whose change is yet to be seen. */
    static Example after(double[] past) {
        return new Example(new Series(past), past.length, 0);
    }
}
