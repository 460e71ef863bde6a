package org.orrery.dashboard;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.orrery.protocol.model.Haul;
import org.orrery.protocol.model.Seconds;

/**
 * Where a job's time has gone.
 *
 * @param path the critical path, first task first: the task that ended last, the input that it had
 *     to wait for longest, and so on
 * @param shares the sum over the path, which with {@code closingSeconds} makes up the job's time
 * @param closingSeconds since the path's end: making the results safe, or in a job that is under
 *     way, waiting
 */
public record Account(List<Step> path, Shares shares, double closingSeconds, List<Use> nodes) {
    static Account of(List<Chart.Task> tasks, double seconds) {
        List<Step> path = new CriticalPath(tasks).steps();
        Shares shares = path.stream().map(Step::shares).reduce(Shares.NONE, Shares::plus);
        return new Account(
                path,
                shares,
                Seconds.toMillisecond(Math.max(0, seconds - shares.total())),
                uses(tasks));
    }

    /** With no path. */
    static Account ofNodes(List<Chart.Task> tasks) {
        return new Account(List.of(), Shares.NONE, 0, uses(tasks));
    }

    private static List<Use> uses(List<Chart.Task> tasks) {
        Map<String, Use> byNode = new TreeMap<>();
        Chart.forEachPart(tasks, (node, run) -> byNode.merge(node, Use.of(node, run), Use::plus));
        return List.copyOf(byNode.values());
    }

    /**
     * One task of the path, with the time from the end of the one before it to its own.
     *
     * @param task its place among the chart's
     * @param run the place among its runs of the one that is on the path
     */
    public record Step(int task, int run, Shares shares) {}

    /**
     * A stretch of time, by what filled it. A moment counts towards the first of these that fits
     * it.
     *
     * @param runningSeconds the task ran
     * @param repeatedSeconds an earlier attempt of it ran, in vain
     * @param transferSeconds its files were on their way
     * @param queuedSeconds its node ran other tasks of the job
     * @param otherSeconds planning, messages, other jobs, or finding that a node was lost
     */
    public record Shares(
            double runningSeconds,
            double repeatedSeconds,
            double transferSeconds,
            double queuedSeconds,
            double otherSeconds) {
        static final Shares NONE = new Shares(0, 0, 0, 0, 0);

        public Shares {
            runningSeconds = Seconds.toMillisecond(runningSeconds);
            repeatedSeconds = Seconds.toMillisecond(repeatedSeconds);
            transferSeconds = Seconds.toMillisecond(transferSeconds);
            queuedSeconds = Seconds.toMillisecond(queuedSeconds);
            otherSeconds = Seconds.toMillisecond(otherSeconds);
        }

        double total() {
            return runningSeconds
                    + repeatedSeconds
                    + transferSeconds
                    + queuedSeconds
                    + otherSeconds;
        }

        Shares plus(Shares more) {
            return new Shares(
                    runningSeconds + more.runningSeconds,
                    repeatedSeconds + more.repeatedSeconds,
                    transferSeconds + more.transferSeconds,
                    queuedSeconds + more.queuedSeconds,
                    otherSeconds + more.otherSeconds);
        }
    }

    /**
     * What one node has done for the job. Attempts that ran side by side each count.
     *
     * @param wastedSeconds of those that failed, were lost or went unused
     */
    public record Use(
            String node, int runs, double usefulSeconds, double wastedSeconds, long fetchedBytes) {
        static Use of(String node, Chart.Run run) {
            double seconds = run.finishSeconds() - run.startSeconds();
            boolean isUseful = run.fate() == Chart.Fate.COUNTED || run.fate() == Chart.Fate.RUNNING;
            long fetched =
                    node.equals(run.nodes().get(0))
                            ? run.hauls().stream().mapToLong(Haul::bytes).sum()
                            : 0;
            return new Use(node, 1, isUseful ? seconds : 0, isUseful ? 0 : seconds, fetched);
        }

        Use plus(Use more) {
            return new Use(
                    node,
                    runs + more.runs,
                    usefulSeconds + more.usefulSeconds,
                    wastedSeconds + more.wastedSeconds,
                    fetchedBytes + more.fetchedBytes);
        }
    }
}
