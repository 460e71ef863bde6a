package org.orrery.commands.internal.text;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/** Progress for a terminal: a bar and the tasks that matter now, redrawn in place. */
final class LiveProgress implements Progress {
    private static final int BAR_WIDTH = 20;
    private static final int MOST_TASKS = 8;
    private static final List<TaskView.State> SHOWN =
            List.of(TaskView.State.RUNNING, TaskView.State.STOPPING, TaskView.State.WAITING);

    // Cursor to the start of the line that many rows up, and erase from there on.
    private static final String ERASE_ROWS = "\033[%dF\033[J";

    private final PrintStream err;
    private final int columns;
    private int rowsDrawn;

    LiveProgress(PrintStream err, int columns) {
        this.err = err;
        this.columns = columns;
    }

    @Override
    public void show(Glance glance) {
        JobView job = glance.job();
        int filled =
                BAR_WIDTH * (glance.total() - glance.unfinished()) / Math.max(1, glance.total());
        List<String> rows = new ArrayList<>();
        rows.add(
                "["
                        + "#".repeat(filled)
                        + ".".repeat(BAR_WIDTH - filled)
                        + "] "
                        + JobReports.headline(glance));
        if (job.reason() != null) {
            rows.add("  " + job.reason());
        }
        SHOWN.stream()
                .flatMap(state -> job.tasks().stream().filter(task -> task.state() == state))
                .limit(MOST_TASKS)
                .forEach(task -> rows.add("  " + JobReports.describe(task)));
        draw(rows);
    }

    @Override
    public void note(String line) {
        draw(List.of());
        err.println(Text.printable(line));
    }

    @Override
    public void close() {
        draw(List.of());
    }

    private void draw(List<String> rows) {
        StringBuilder frame =
                new StringBuilder(rowsDrawn == 0 ? "" : ERASE_ROWS.formatted(rowsDrawn));
        for (String row : rows) {
            // A row that wrapped would throw the count out.
            String flat = Text.printable(row).replaceAll("[\\n\\t]", " ");
            frame.append(flat, 0, Math.min(flat.length(), columns - 1)).append('\n');
        }
        rowsDrawn = rows.size();
        err.print(frame);
        err.flush();
    }
}
