package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;

/**
 * One of our jobs, as {@code squeue} lists it.
 *
 * @param partitions several, with commas, while it waits for the first that will have it
 * @param node empty unless Slurm has given it one
 * @param waitStatus its script's, as {@code wait(2)} gives it
 * @param isPreempted whether Slurm has picked it to give way, whatever has come of that
 */
record SlurmJob(
        String name,
        long id,
        String partitions,
        String node,
        String state,
        int waitStatus,
        boolean isPreempted,
        String reason) {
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
                    "--Format=Name:|,JobID:|,Partition:|,NodeList:|,State:|,exit_code:|,PreemptTime:|,Reason:");

    private static final Pattern OURS =
            Pattern.compile("^" + Pattern.quote(PREFIX) + "[\\w.-]+\\.\\p{XDigit}{16}");

    private static final Pattern LINE =
            Pattern.compile(
                    "(?<name>"
                            + Pattern.quote(PREFIX)
                            + "[\\w.-]+)\\|(?<id>\\d{1,18})\\|(?<partitions>[^|]*)\\|(?<node>[^|]*)\\|(?<state>\\w+)"
                            + "\\|(?:(?<code>-?\\d{1,10})(?::(?<signal>\\d{1,3}))?)?\\|(?<preempted>[^|]*)\\|(?<reason>.*)");

    /** Slurm's {@code NO_VAL}, which some versions print as a number and some as nothing. */
    private static final int NO_STATUS = -2;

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

    /** Slurm keeps such a job waiting, in any partition, until an operator steps in. */
    private static final Pattern NOWHERE =
            Pattern.compile("Invalid(Account|QOS)|JobHoldMaxRequeue|launch fail.* requeued held");

    /**
     * It does so too with one that is beyond a limit, but another partition may have other limits.
     */
    private static final Pattern NOT_HERE =
            Pattern.compile(
                    "Partition(Config|TimeLimit)|BadConstraints|(Account|QOS)NotAllowed|MaxMemPerLimit|(Assoc|QOS)(Max\\w+Per(Job|Node)(Limit)?|Min\\w+)");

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
            jobs.add(
                    new SlurmJob(
                            line.group("name"),
                            Long.parseLong(line.group("id")),
                            line.group("partitions"),
                            line.group("node").replace("(null)", "").strip(),
                            line.group("state"),
                            waitStatus(line.group("code"), line.group("signal")),
                            line.group("preempted").matches(".*\\d.*"),
                            line.group("reason")));
        }
        return jobs;
    }

    /** Slurm's tools give an exit code as one number, or as a status and a signal. */
    private static int waitStatus(@Nullable String code, @Nullable String signal) {
        int number = code == null ? NO_STATUS : (int) Long.parseLong(code);
        return signal == null ? number : number << 8 | Integer.parseInt(signal);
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
        return isPending() && isBarred()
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
            case "CANCELLED" -> cancellation(sight);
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

    /**
     * A job has one reason, which of several partitions is that of the last that Slurm has tried.
     */
    private boolean isBarred() {
        return NOWHERE.matcher(reason).matches()
                || (NOT_HERE.matcher(reason).matches() && !partitions.contains(","));
    }

    /**
     * Slurm itself cancels a job that its node cannot launch, since ours may not be requeued. One
     * that was still in the queue, or had begun, has been cancelled by somebody.
     */
    private Optional<Ending> cancellation(Berth.Sight sight) {
        return node.isEmpty() || sight.hasBegun()
                ? failure(Blame.TASK, "was cancelled from outside")
                : failure(
                        Blame.NODE,
                        "was cancelled on " + node + " before it began, as when a prolog fails");
    }

    /** The script itself ends with 0 or 1, once it has written a status. */
    private Optional<Ending> abortion(Ticket ticket, Berth.Sight sight) {
        if (waitStatus == Berth.UNREACHED << 8) {
            return failure(
                    Blame.ANNEX,
                    "could not enter or write in " + ticket.berth().getParent() + " on its node");
        }
        if (isBarred()) {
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
