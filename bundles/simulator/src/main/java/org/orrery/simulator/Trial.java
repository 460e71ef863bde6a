package org.orrery.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.TaskId;

/** One run of a program, as it really went. */
public final class Trial {
    private final String assignment;
    private final TaskId task;
    private final String node;
    private final List<Digest> read;
    private final double start;
    private final Programs.Behaviour behaviour;
    private double finish = Double.POSITIVE_INFINITY;

    Trial(
            String assignment,
            TaskId task,
            String node,
            List<Digest> read,
            double start,
            Programs.Behaviour behaviour) {
        this.assignment = assignment;
        this.task = task;
        this.node = node;
        this.read = read;
        this.start = start;
        this.behaviour = behaviour;
    }

    /** The assignment that it carried out. */
    public String assignment() {
        return assignment;
    }

    /** Its task. */
    public TaskId task() {
        return task;
    }

    /** Where it ran. */
    public String node() {
        return node;
    }

    /** The outputs that it found in its folder. */
    public List<Digest> read() {
        return read;
    }

    /** When it started, in seconds. */
    public double start() {
        return start;
    }

    /** When its last process was gone, in seconds; infinite until then. */
    public double finish() {
        return finish;
    }

    /**
     * What it writes if it succeeds. No two trials write the same, as with the worst of programs.
     */
    public Content output() {
        return new Content(
                Digest.of(("output of " + assignment).getBytes(UTF_8)), behaviour.outputBytes());
    }

    Programs.Behaviour behaviour() {
        return behaviour;
    }

    void end(double seconds) {
        finish = seconds;
    }
}
