package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.protocol.history.Attempt;

/** One run of a program, as it really went. */
public final class Trial {
    private static final Content NOTHING = new Content(Digest.of(new byte[0]), 0);

    private final Attempt attempt;
    private final SortedMap<String, Digest> read;
    private final double start;
    private final Programs.Behaviour behaviour;
    private final Content share;
    private Content output;
    private boolean isGathered;
    private boolean isTainted;
    private double finish = Double.POSITIVE_INFINITY;
    private boolean hasSucceeded;

    Trial(
            Attempt attempt,
            SortedMap<String, Digest> read,
            double start,
            Programs.Behaviour behaviour) {
        this.attempt = attempt;
        this.read = read;
        this.start = start;
        this.behaviour = behaviour;
        this.share =
                switch (behaviour.output()) {
                    case UNIQUE -> content(attempt.key());
                    case REPEATABLE ->
                            content(attempt.task() + " of " + read + " by " + attempt.rank());
                    case FLIPPED ->
                            content(attempt.task() + " of " + read + " flipped by " + node());
                    case EMPTY -> NOTHING;
                };
        this.output = share;
    }

    /** The assignment that it carried out. */
    public String assignment() {
        return attempt.assignment();
    }

    /** Its task. */
    public TaskId task() {
        return attempt.task();
    }

    /** Its mode, as an index into the task's. */
    public int mode() {
        return attempt.mode();
    }

    /** Its place in its gang. */
    public int rank() {
        return attempt.rank();
    }

    /** Where it ran. */
    public String node() {
        return attempt.node();
    }

    /** Whether it went to that node's annex. Its start is then that of its wait in the queue. */
    public boolean isInAnnex() {
        return attempt.member().isInAnnex();
    }

    /** The outputs that it found in its folder, by the task that made each. */
    public SortedMap<String, Digest> read() {
        return Collections.unmodifiableSortedMap(read);
    }

    /** When it started, in seconds. */
    public double start() {
        return start;
    }

    /** When its last process was gone, in seconds; infinite until then. */
    public double finish() {
        return finish;
    }

    /** Whether it ran to its end, with status 0. */
    public boolean hasSucceeded() {
        return hasSucceeded;
    }

    /**
     * What it writes if it succeeds. For rank 0 of a gang, the others' outputs are added in the
     * end.
     */
    public Content output() {
        return output;
    }

    @Override
    public String toString() {
        return attempt.task() + " #" + attempt.number() + " on " + attempt.member().node();
    }

    Attempt attempt() {
        return attempt;
    }

    /** What it writes itself. A node that restarts may gather the same shares a second time. */
    Content share() {
        return share;
    }

    /** Whether its output holds those of all its gang. */
    boolean isWhole() {
        return isGathered || !attempt.isOfGang();
    }

    Content gather(List<Digest> outputs) {
        isGathered = true;
        output = output.equals(NOTHING) ? NOTHING : content(outputs.toString());
        return output;
    }

    /** Whether its FPGA has been upset or taken away under it. */
    boolean isTainted() {
        return isTainted;
    }

    void taint() {
        isTainted = true;
    }

    Resources resources() {
        return attempt.member().resources();
    }

    Programs.Behaviour behaviour() {
        return behaviour;
    }

    void end(double seconds, boolean success) {
        finish = seconds;
        hasSucceeded = success;
    }

    private Content content(String source) {
        return new Content(Digest.of(source.getBytes(UTF_8)), behaviour.outputBytes());
    }
}
