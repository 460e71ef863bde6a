package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ends what is left of one attempt. The supervisor is spared, so that it can record the exit status
 * and finish the logs, and ends by itself once the program's processes have.
 */
final class Sweep {
    /** How long the supervisor gets to finish; a stranger may hold a log's pipe open for ever. */
    private static final Duration MAX_DRAIN = Duration.ofSeconds(10);

    /** How long a process may outlast SIGKILL, as when it waits for a disk or is another user's. */
    private static final Duration MAX_DYING = Duration.ofSeconds(30);

    private static final long MAX_PAUSE_MILLIS = 50;

    /** A script that saw its child end first would go on to its next command, or even succeed. */
    private static final Comparator<Sighting> PARENTS_FIRST = Sighting.OLDEST_FIRST;

    private final Mark mark;
    private final Duration grace;
    private final long startNanos = System.nanoTime();

    /** One that dropped its mark is known by its ancestors, and must stay known when they end. */
    private Set<Sighting.Id> known = Set.of();

    private final Set<Sighting.Id> asked = new HashSet<>();
    private Duration programLastSeen = Duration.ZERO;

    private Sweep(Mark mark, Duration grace) {
        this.mark = mark;
        this.grace = grace;
    }

    /**
     * Sends SIGTERM, then after {@code grace} SIGKILL, and returns when nothing is left.
     *
     * @throws IOException if something cannot be killed
     */
    static void run(Mark mark, Duration grace) throws IOException, InterruptedException {
        Sweep sweep = new Sweep(mark, grace);
        for (long pause = 1; sweep.findsMore(); pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
            Thread.sleep(pause);
        }
    }

    private boolean findsMore() throws IOException {
        Census census = Census.take();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        List<Sighting> program =
                census.families(one -> one.carries(mark.program()) || known.contains(one.id()));
        known = program.stream().map(Sighting::id).collect(Collectors.toSet());
        List<Sighting> supervisor =
                census.families(one -> one.carries(mark.supervisor())).stream()
                        .filter(one -> !known.contains(one.id()))
                        .toList();
        List<Sighting> all = Stream.concat(program.stream(), supervisor.stream()).toList();
        if (all.isEmpty()) {
            return false;
        }
        if (elapsed.minus(MAX_DRAIN).minus(MAX_DYING).compareTo(grace) > 0) {
            throw new IOException("process " + all.get(0).pid() + " cannot be killed");
        }
        if (!program.isEmpty()) {
            programLastSeen = elapsed;
            if (elapsed.compareTo(grace) < 0) {
                ask(program, census);
            } else {
                kill(program);
            }
        } else if (elapsed.minus(programLastSeen).compareTo(MAX_DRAIN) > 0) {
            kill(supervisor);
        }
        Signals.resume(all.stream().filter(Sighting::stopped).toList());
        return true;
    }

    /** Asks each process once, and spares what one that was asked has started, to clear up. */
    private void ask(List<Sighting> program, Census census) throws IOException {
        List<Sighting> unasked =
                program.stream()
                        .filter(one -> !wasAsked(one) && !census.hasAncestor(one, this::wasAsked))
                        .sorted(PARENTS_FIRST)
                        .toList();
        for (Sighting process : unasked) {
            asked.add(process.id());
            Signals.terminate(process);
        }
    }

    private boolean wasAsked(Sighting process) {
        return asked.contains(process.id());
    }

    private static void kill(List<Sighting> processes) throws IOException {
        for (Sighting process : processes.stream().sorted(PARENTS_FIRST).toList()) {
            Signals.kill(process);
        }
    }
}
