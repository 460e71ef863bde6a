package org.orrery.commands.internal;

import org.orrery.commands.Caller;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.TaskView;

/** Shows a job as it goes, on standard error. */
interface Progress extends AutoCloseable {
    /** Redrawn in place on a terminal, and else one line for each change. */
    static Progress on(Caller caller) {
        return caller.terminalColumns() > 0
                ? new LiveProgress(caller.err(), caller.terminalColumns())
                : new PlainProgress(caller.err());
    }

    void show(Glance glance);

    /** Prints a line that stays. */
    void note(String line);

    @Override
    void close();

    /** A task in a few words. */
    static String describe(TaskView task) {
        if (task.state() == TaskView.State.WAITING) {
            return task.id() + ": " + Reports.remark(task);
        }
        String line = task.id() + " " + Text.word(task.state());
        if (task.attempts() > 0) {
            line +=
                    " on "
                            + task.node()
                            + (task.attempts() > 1 ? ", attempt " + task.attempts() : "");
        }
        String remark = Reports.remark(task);
        return remark.isEmpty() ? line : line + ": " + remark;
    }
}
