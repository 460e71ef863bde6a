package org.orrery.estimator.linear.internal;

/** One way to tell what follows a point in a series. */
interface Predictor {
    /** How many values it looks at. */
    int reach();

    /** The expected mean from the index {@code next} on, given only the values before it. */
    double predict(Series series, int next);
}
