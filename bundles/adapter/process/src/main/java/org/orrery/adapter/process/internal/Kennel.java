package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * The shells that are on the leash. It lets go of one whose attempt is not short, since the logs of
 * that must be kept as they come, and of one that has had no work for a moment. So an idle node has
 * neither shells nor a thread for them.
 */
final class Kennel {
    private static final Duration SHORT_ATTEMPT = Duration.ofMillis(100);
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    /** A shell has the node's priority, cores and limits as they were when it started. */
    private static final Duration LONGEST_LIFE = Duration.ofSeconds(10);

    private static final Duration LOOK_PERIOD = Duration.ofMillis(20);

    private final Roles roles;
    private final Executor threads;

    // Each with the time since which it has been so. A shell in neither is its holder's alone.
    private final Map<Shell, Long> working = new HashMap<>();
    private final Map<Shell, Long> resting = new LinkedHashMap<>();

    private boolean isTended;

    /** It holds shells for as long as {@code threads} will run its rounds. */
    Kennel(Roles roles, Executor threads) {
        this.roles = roles;
        this.threads = threads;
    }

    /**
     * A child holds all of the JVM's open files until it is under way. If one of those is another
     * task's script, just being written, starting that task meanwhile fails with "Text file busy".
     * So nobody takes a shell while one is started.
     */
    synchronized Shell start(long logLimitBytes) throws IOException {
        return Shell.start(roles, logLimitBytes);
    }

    synchronized Optional<Shell> take(long logLimitBytes, boolean mustBeFresh) {
        Optional<Shell> fit =
                resting.keySet().stream()
                        .filter(shell -> shell.logLimitBytes() == logLimitBytes)
                        .filter(shell -> shell.isFresh() || !mustBeFresh)
                        .findFirst();
        fit.ifPresent(resting::remove);
        return fit;
    }

    /** A shell has been given an attempt. */
    synchronized void putToWork(Shell shell) {
        working.put(shell, System.nanoTime());
        tend();
    }

    synchronized boolean isAtWork(Shell shell) {
        return working.containsKey(shell);
    }

    /** Takes a shell back from its work, unless it has been let go. */
    synchronized boolean recall(Shell shell) {
        return working.remove(shell) != null;
    }

    synchronized void putToRest(Shell shell) {
        if (isTooOld(shell)) {
            shell.letGo();
        } else {
            resting.put(shell, System.nanoTime());
            tend();
        }
    }

    static boolean isTooOld(Shell shell) {
        return shell.ageNanos() > LONGEST_LIFE.toNanos();
    }

    /** A shell at rest still carries the mark of its last attempt. */
    synchronized void dismissResting() {
        resting.keySet().forEach(Shell::letGo);
        resting.clear();
    }

    synchronized void dismissAll() {
        dismissResting();
        working.keySet().forEach(Shell::letGo);
        working.clear();
    }

    private void tend() {
        try {
            if (!isTended) {
                threads.execute(this::doRounds);
                isTended = true;
            }
        } catch (RejectedExecutionException deactivated) {
            dismissAll();
        }
    }

    private synchronized void doRounds() {
        try {
            while (!working.isEmpty() || !resting.isEmpty()) {
                wait(LOOK_PERIOD.toMillis());
                dismissDue(working, SHORT_ATTEMPT);
                dismissDue(resting, LONGEST_REST);
            }
        } catch (InterruptedException | IOException deactivatedOrBroken) {
            dismissAll();
        } finally {
            isTended = false;
        }
    }

    private static void dismissDue(Map<Shell, Long> sinceNanos, Duration limit) throws IOException {
        for (Iterator<Map.Entry<Shell, Long>> all = sinceNanos.entrySet().iterator();
                all.hasNext(); ) {
            Map.Entry<Shell, Long> each = all.next();
            Shell shell = each.getKey();
            if (System.nanoTime() - each.getValue() >= limit.toNanos() || shell.isFilling()) {
                shell.letGo();
                all.remove();
            }
        }
    }
}
