package org.orrery.engine.membership;

/**
 * Judges the silence of one periodic sender. It remembers the worst lateness of the last minutes,
 * so a steady link gets a quick verdict and a jittery one gets patience.
 */
public final class Pulse {
    /** The time in which the memory of a late message fades to 1/e. */
    private static final double MEMORY_NANOS = 120e9;

    /** How many times the worst lateness is allowed for. */
    private static final int MARGIN = 3;

    private final Charter charter;
    private long heardAtNanos;
    private long stalledMillis;
    private double latenessNanos;

    /**
     * Starts with the sender's first message.
     *
     * @param stalledMillis the message's total, from {@link Beat#send}
     */
    public Pulse(Charter charter, long stalledMillis, long nowNanos) {
        this.charter = charter;
        this.stalledMillis = stalledMillis;
        this.heardAtNanos = nowNanos;
    }

    /** A later message has arrived, with its total of stalls. */
    public void heard(long totalMillis, long nowNanos) {
        double quietNanos = charter.period().toNanos() + (totalMillis - stalledMillis) * 1e6;
        long gap = silenceNanos(nowNanos);
        long limit = lostNanos();
        latenessNanos *= Math.exp(-gap / MEMORY_NANOS);
        // A sender that was frozen says nothing about its link, and an outage counts only as far
        // as it was put up with: patience grows step by step.
        if (quietNanos < limit) {
            latenessNanos =
                    Math.max(
                            latenessNanos,
                            (double) (Math.min(gap, limit) - charter.period().toNanos()));
        }
        stalledMillis = totalMillis;
        heardAtNanos = nowNanos;
    }

    /** The silence so far was the listener's own fault. */
    public void excuse(long nowNanos) {
        heardAtNanos = nowNanos;
    }

    /** Whether a message is overdue. */
    public boolean isLate(long nowNanos) {
        return silenceNanos(nowNanos) >= lateNanos();
    }

    /** Whether it is time to give the sender up. */
    public boolean hasStopped(long nowNanos) {
        return silenceNanos(nowNanos) >= lostNanos();
    }

    /** The silence after which a message is overdue. */
    public long lateNanos() {
        return Math.max(
                charter.suspectNanos(),
                (lostNanos() + charter.period().toNanos()) / 3 + (long) latenessNanos);
    }

    /** The silence after which the sender is given up. */
    public long lostNanos() {
        long allowance = 2 * charter.period().toNanos() + (long) (MARGIN * latenessNanos);
        return Math.min(
                charter.longestPatience().toNanos(),
                Math.max(charter.lostAfter().toNanos(), allowance));
    }

    /** How long the sender may take to answer when it is asked whether it lives. */
    public long answerNanos() {
        return Math.max(
                charter.period().toNanos() * 2 / 3, lostNanos() - charter.lostAfter().toNanos());
    }

    private long silenceNanos(long nowNanos) {
        return nowNanos - heardAtNanos;
    }
}
