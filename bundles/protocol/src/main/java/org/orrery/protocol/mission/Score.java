package org.orrery.protocol.mission;

/**
 * What an application has done. All but the worst response are sums.
 *
 * @param runs those that were committed
 * @param responseSeconds from when each was due to its commit
 * @param committed the items that they read
 * @param made the items that they wrote
 * @param dropped the items that left its buffer before it had read them
 */
public record Score(
        long runs,
        long failedRuns,
        long missedDeadlines,
        long preemptions,
        double responseSeconds,
        double worstResponseSeconds,
        long committed,
        long committedBytes,
        long made,
        long dropped,
        long setAside) {
    public static final Score NONE = ofLosses(0, 0, 0, 0);

    /** A score with no committed run. */
    public static Score ofLosses(long failedRuns, long preemptions, long dropped, long setAside) {
        return new Score(0, failedRuns, 0, preemptions, 0, 0, 0, 0, 0, dropped, setAside);
    }

    /** This score and another. */
    public Score plus(Score other) {
        return new Score(
                runs + other.runs,
                failedRuns + other.failedRuns,
                missedDeadlines + other.missedDeadlines,
                preemptions + other.preemptions,
                responseSeconds + other.responseSeconds,
                Math.max(worstResponseSeconds, other.worstResponseSeconds),
                committed + other.committed,
                committedBytes + other.committedBytes,
                made + other.made,
                dropped + other.dropped,
                setAside + other.setAside);
    }
}
