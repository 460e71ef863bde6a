package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.adapter.Blame;

/**
 * One of our jobs, as {@code squeue} lists it.
 *
 * @param waitStatus its script's, as {@code wait(2)} gives it
 * @param isPreempted whether Slurm has picked it to give way, whatever has come of that
 */
record SlurmJob(
        String name, long id, String state, int waitStatus, boolean isPreempted, String reason) {
    /** What the names of our jobs start with. */
    static final String PREFIX = "orrery.";

    /**
     * For one call that lists all the user's jobs, in hidden partitions too, and those lately
     * ended.
     */
    static final List<String> LISTING =
            List.of(
                    "--me",
                    "--all",
                    "--states=all",
                    "--noheader",
                    "--Format=Name:|,JobID:|,State:|,exit_code:|,PreemptTime:|,Reason:");

    private static final Pattern OURS =
            Pattern.compile("^" + Pattern.quote(PREFIX) + "[\\w.-]+\\.\\p{XDigit}{16}");

    private static final Pattern LINE =
            Pattern.compile(
                    "("
                            + Pattern.quote(PREFIX)
                            + "[\\w.-]+)\\|(\\d{1,18})\\|(\\w+)\\|(\\d{1,10})(?::(\\d{1,3}))?\\|([^|]*)\\|(.*)");

    private static final Set<String> OVER =
            Set.of(
                    "BOOT_FAIL",
                    "CANCELLED",
                    "COMPLETED",
                    "DEADLINE",
                    "FAILED",
                    "NODE_FAIL",
                    "OUT_OF_MEMORY",
                    "PREEMPTED",
                    "TIMEOUT");

    /** Slurm takes such a job, and then keeps it waiting until somebody changes a limit. */
    private static final Pattern NEVER =
            Pattern.compile(
                    "Partition(Config|TimeLimit)|BadConstraints|Invalid(Account|QOS)|(Account|QOS)NotAllowed|MaxMemPerLimit|(Assoc|QOS)(Max\\w+Per(Job|Node)(Limit)?|Min\\w+)");

    /**
     * Ours among these lines.
     *
     * @throws IOException if one of ours makes no sense, since its job would be taken for gone
     */
    static List<SlurmJob> parse(String listing) throws IOException {
        List<SlurmJob> jobs = new ArrayList<>();
        for (String text : listing.lines().map(String::strip).filter(OURS.asPredicate()).toList()) {
            Matcher line = LINE.matcher(text);
            if (!line.matches()) {
                throw new IOException("squeue has printed a line of an unknown form: " + text);
            }
            // Slurm's tools give an exit code as one number, or as a status and a signal.
            int code = (int) Long.parseLong(line.group(4));
            int waitStatus =
                    line.group(5) == null ? code : code << 8 | Integer.parseInt(line.group(5));
            jobs.add(
                    new SlurmJob(
                            line.group(1),
                            Long.parseLong(line.group(2)),
                            line.group(3),
                            waitStatus,
                            line.group(6).matches(".*\\d.*"),
                            line.group(7)));
        }
        return jobs;
    }

    boolean isOver() {
        return OVER.contains(state);
    }

    boolean isPending() {
        return state.equals("PENDING");
    }

    boolean isSuspended() {
        return state.equals("SUSPENDED") || state.equals("STOPPED");
    }

    /** Whether {@code scancel} would do anything to it. */
    boolean canBeCancelled() {
        return !isOver() && !state.equals("COMPLETING");
    }

    /** How it stands, in Slurm's terms. */
    String standing() {
        return "Slurm job "
                + id
                + " is "
                + state.toLowerCase(Locale.ROOT)
                + (reason.equals("None") ? "" : " (" + reason + ")");
    }

    /** Its attempt's ending, if it would wait for ever. */
    Optional<Ending> hopelessness() {
        return isPending() && NEVER.matcher(reason).matches()
                ? failure(Blame.ANNEX, "would never start (" + reason + ")")
                : Optional.empty();
    }

    /** What a job that is over says of its attempt. Empty if that is for the berth to say. */
    Optional<Ending> verdict(Ticket ticket, Berth.Sight sight) {
        if (isPreempted || state.equals("PREEMPTED")) {
            return failure(Blame.NOBODY, "was preempted");
        }
        return switch (state) {
            case "NODE_FAIL", "BOOT_FAIL" -> failure(Blame.NODE, "was lost with its node");
            case "OUT_OF_MEMORY" -> failure(Blame.TASK, "ran out of memory");
            case "CANCELLED" -> failure(Blame.TASK, "was cancelled from outside");
            case "TIMEOUT", "DEADLINE" ->
                    ticket.hasTimeout()
                            ? failure(Blame.TASK, "timed out")
                            : failure(Blame.ANNEX, "reached the site's time limit");
            default ->
                    sight.exit() == null
                            ? abortion(ticket, sight)
                            : failure(Blame.NODE, "was signalled from outside")
                                    .filter(ending -> sight.wasSwept());
        };
    }

    /** The script itself ends with 0 or 1, once it has written a status. */
    private Optional<Ending> abortion(Ticket ticket, Berth.Sight sight) {
        if (waitStatus == Berth.UNREACHED << 8) {
            return failure(
                    Blame.ANNEX,
                    "could not enter or write in " + ticket.berth().getParent() + " on its node");
        }
        if (NEVER.matcher(reason).matches()) {
            return failure(Blame.ANNEX, "could not start (" + reason + ")");
        }
        return waitStatus == 0 || waitStatus == 1 << 8
                ? Optional.empty()
                : failure(
                        Blame.NODE,
                        (sight.hasBegun() ? "was killed (" : "could not start (") + reason + ")");
    }

    private Optional<Ending> failure(Blame blame, String what) {
        return Optional.of(Ending.failure(blame, "Slurm job " + id + " " + what));
    }
}
