package org.orrery.commands.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Priority;
import org.orrery.commands.caller.Caller;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

public class ProgressTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private Progress on(int columns) {
        return Progress.on(
                new Caller(
                        System.out,
                        new PrintStream(err, true, UTF_8),
                        columns,
                        Path.of(""),
                        Path.of(""),
                        null));
    }

    private static JobView job(double seconds, TaskView.State first) {
        List<TaskView> tasks =
                List.of(
                        new TaskView(
                                "a", first, List.of(), "n1", null, 1, null, List.of(), List.of(),
                                List.of()),
                        new TaskView(
                                "b",
                                TaskView.State.WAITING,
                                List.of(),
                                null,
                                null,
                                0,
                                "no node can take it",
                                List.of(),
                                List.of(),
                                List.of()));
        return new JobView(
                "j",
                "j",
                JobState.RUNNING,
                Priority.MEDIUM,
                seconds,
                0,
                null,
                false,
                null,
                tasks,
                List.of());
    }

    @Test
    public void aLogGetsEachChangeOnceAndTheReasonForAStandstill() {
        try (Progress progress = on(0)) {
            Stream.of(
                            job(1, TaskView.State.RUNNING),
                            job(8, TaskView.State.RUNNING),
                            job(9, TaskView.State.DONE),
                            job(10, TaskView.State.DONE),
                            job(12, TaskView.State.DONE),
                            job(20, TaskView.State.DONE))
                    .map(Glance::of)
                    .forEach(progress::show);
        }
        assertThat(err.toString(UTF_8).lines())
                .containsExactly(
                        "  1.00 s  a running on n1",
                        "  9.00 s  a done on n1",
                        "  12.0 s  b: no node can take it");
    }

    @Test
    public void aLogOfALargeJobGivesCountsAsTheyChange() {
        JobView part = job(1, TaskView.State.RUNNING);
        try (Progress progress = on(0)) {
            for (int done : new int[] {10, 10, 700}) {
                progress.show(
                        new Glance(
                                part,
                                Map.of(
                                        TaskView.State.WAITING,
                                        1_000 - done,
                                        TaskView.State.DONE,
                                        done)));
            }
        }
        assertThat(err.toString(UTF_8).lines().map(line -> line.substring(line.indexOf('('))))
                .containsExactly("(tasks: 990 waiting, 10 done)", "(tasks: 300 waiting, 700 done)");
    }

    @Test
    public void aTerminalIsRedrawnWithinItsWidthAndLeftClean() {
        try (Progress progress = on(30)) {
            progress.show(Glance.of(job(1, TaskView.State.RUNNING)));
            progress.show(Glance.of(job(2, TaskView.State.DONE)));
        }
        assertThat(err.toString(UTF_8))
                .isEqualTo(
                        """
                        [....................] job j\s
                          a running on n1
                          b: no node can take it
                        \033[3F\033[J[##########..........] job j\s
                          b: no node can take it
                        \033[2F\033[J\
                        """);
    }
}
