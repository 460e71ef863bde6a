package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a task. A plain task has a single mode, a gang of one.
 *
 * @param name what its task sees as {@code ORRERY_MODE}; null if the task states no modes
 * @param members how many nodes run it together
 * @param fpgas how many of those, the last by rank, hold an FPGA as well
 * @param bitstream the one of {@code files} that those are configured with
 * @param command an argument vector; empty in a job that is only planned
 * @param files what the task finds in its folder, as keys of {@link Job#files()}
 * @param needs labels that each member's node must have
 * @param demand what each member takes of its node
 * @param seconds a guess at the time on a node of speed 1, or null if there is none
 * @param secondsOn guesses for particular nodes
 * @param secondsPerItem what each item of a mission's run adds to those guesses
 */
public record Mode(
        @Nullable String name,
        int members,
        int fpgas,
        @Nullable String bitstream,
        List<String> command,
        List<String> files,
        List<String> needs,
        Resources demand,
        @Nullable Double seconds,
        Map<String, Double> secondsOn,
        double secondsPerItem) {

    /** What a task is taken to last when nothing is known of it. */
    public static final double DEFAULT_SECONDS = 1;

    private static final Resources ONE_FPGA = new Resources(0, 0, Map.of(Device.FPGA, 1));

    public Mode {
        if (members < 1 || fpgas < 0 || fpgas > members) {
            throw new IllegalArgumentException(
                    "a mode needs a member, and has no more FPGAs than members");
        }
        requireNonNull(demand, "demand");
        command = List.copyOf(command);
        files = List.copyOf(files);
        files.forEach(Task::requireInnerPath);
        if (bitstream != null) {
            Task.requireInnerPath(bitstream);
        }
        needs = List.copyOf(needs);
        secondsOn = Map.copyOf(secondsOn);
    }

    /** A mode with no name and no FPGA. */
    public Mode(
            int members,
            List<String> command,
            List<String> files,
            List<String> needs,
            Resources demand,
            @Nullable Double seconds,
            Map<String, Double> secondsOn) {
        this(null, members, 0, null, command, files, needs, demand, seconds, secondsOn, 0);
    }

    /** This mode with another command. */
    public Mode withCommand(List<String> other) {
        return new Mode(
                name,
                members,
                fpgas,
                bitstream,
                other,
                files,
                needs,
                demand,
                seconds,
                secondsOn,
                secondsPerItem);
    }

    /**
     * Whether the member of this rank holds an FPGA. Replicas are all alike, whatever their rank.
     */
    public boolean hasFpga(int rank) {
        return fpgas > 0 && rank >= members - fpgas;
    }

    /** What the member of this rank takes of its node, with its FPGA. */
    public Resources demandOf(int rank) {
        return hasFpga(rank) ? demand.plus(ONE_FPGA) : demand;
    }

    /** Whether the job says how long this takes on {@code node}. */
    public boolean isGuessedFor(Node node) {
        return seconds != null || secondsOn.containsKey(node.id());
    }

    /** The job's own guess at how long this takes on {@code node}. */
    public double guessedSeconds(Node node) {
        Double stated = secondsOn.get(node.id());
        if (stated != null) {
            return stated;
        }
        return (seconds == null ? DEFAULT_SECONDS : seconds) / node.speed();
    }
}
