package org.orrery.examples.anomaly;

/**
 * A stretch of rows, both ends included, that the ensemble could not rebuild.
 *
 * @param score the highest in the stretch, which {@code view} gave to {@code peakRow}
 */
record Anomaly(int firstRow, int lastRow, int peakRow, double score, View view) {
    Anomaly joinedWith(Anomaly later) {
        Anomaly peak = later.score > score ? later : this;
        return new Anomaly(firstRow, later.lastRow, peak.peakRow, peak.score, peak.view);
    }

    int rows() {
        return lastRow - firstRow + 1;
    }
}
