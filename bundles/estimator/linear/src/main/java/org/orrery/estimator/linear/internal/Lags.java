package org.orrery.estimator.linear.internal;

/** Cuts the past behind the last value into spans, which are an autoregression's inputs. */
final class Lags {
    private final int[] edges;

    /** Each span lies between two neighbouring edges, which count back from the present. */
    Lags(int... edges) {
        this.edges = edges.clone();
    }

    int spans() {
        return edges.length - 1;
    }

    int reach() {
        return edges[edges.length - 1];
    }

    /** How far a span's mean lies above the last value before the index {@code next}. */
    double excess(int span, Series series, int next) {
        return series.mean(next - edges[span + 1], next - edges[span]) - series.before(next);
    }
}
