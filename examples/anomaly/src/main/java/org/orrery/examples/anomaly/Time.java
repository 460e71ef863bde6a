package org.orrery.examples.anomaly;

/**
 * A timestamp.
 *
 * @param position seconds since 1970 for a date, and the number itself for a plain number
 * @param text an ISO date or a plain number, and so nothing that a spreadsheet would run
 */
record Time(double position, String text) implements Comparable<Time> {
    @Override
    public int compareTo(Time other) {
        return Double.compare(position, other.position);
    }
}
