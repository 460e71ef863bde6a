package org.orrery.commands.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.Control.Log;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.cluster.TaskView.AttemptView;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.client.ClusterClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logs",
        description = "Print what a task has written to standard output, then to standard error.")
final class Logs extends JobCommand {
    @Parameters(index = "1", paramLabel = "TASK", description = "The task's id.")
    private String task = "";

    @Option(
            names = "--attempt",
            paramLabel = "N",
            description = "Of this attempt. Default: the one that counts, or else the latest.")
    private @Nullable Integer number;

    @Option(
            names = "--rank",
            paramLabel = "R",
            description =
                    "Of this member of a gang. Default: the one that it failed by, or else 0.")
    private @Nullable Integer rank;

    @Option(names = "--stdout", description = "Only standard output.")
    private boolean onlyStdout;

    @Option(names = "--stderr", description = "Only standard error.")
    private boolean onlyStderr;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        TaskView view = Reports.task(cluster.job(id), task);
        Optional<AttemptView> attempt = attempt(view);
        if (attempt.isEmpty()) {
            orrery().note("there are no logs yet: " + Progress.describe(view));
        }
        Peer where = attempt.isEmpty() ? null : member(attempt.get());
        byte[] stdout =
                where == null || (onlyStderr && !onlyStdout)
                        ? new byte[0]
                        : cluster.log(id, attempt.get().assignment(), where, Log.STDOUT);
        byte[] stderr =
                where == null || (onlyStdout && !onlyStderr)
                        ? new byte[0]
                        : cluster.log(id, attempt.get().assignment(), where, Log.STDERR);
        if (orrery().wantsJson()) {
            int shown = attempt.map(AttemptView::number).orElse(0);
            String node = where == null ? null : where.node();
            orrery().answer(
                            new Document(
                                    id,
                                    task,
                                    shown,
                                    node,
                                    new String(stdout, UTF_8),
                                    new String(stderr, UTF_8)),
                            () -> "");
            return 0;
        }
        PrintStream out = orrery().caller().out();
        out.writeBytes(stdout);
        if (stdout.length > 0 && stderr.length > 0) {
            out.println((stdout[stdout.length - 1] == '\n' ? "" : "\n") + "--- standard error ---");
        }
        out.writeBytes(stderr);
        out.flush();
        return 0;
    }

    private Optional<AttemptView> attempt(TaskView view) throws Failure {
        Integer wanted = number;
        if (wanted == null) {
            return view.history().stream()
                    .filter(AttemptView::accepted)
                    .findAny()
                    .or(() -> Reports.lastAttempt(view));
        }
        Optional<AttemptView> found =
                view.history().stream().filter(each -> each.number() == wanted).findAny();
        if (found.isEmpty()) {
            throw Failure.badInput(
                    "attempt "
                            + wanted
                            + " of "
                            + task
                            + " is not known; it has had "
                            + view.attempts());
        }
        return found;
    }

    private Peer member(AttemptView attempt) throws Failure {
        if (rank != null && (rank < 0 || rank >= attempt.members().size())) {
            throw Failure.badInput(
                    "attempt %d of %s has no rank %d; it ran on %s"
                            .formatted(
                                    attempt.number(),
                                    task,
                                    rank,
                                    Text.count(attempt.members().size(), "node")));
        }
        return rank == null ? attempt.where() : attempt.members().get(rank);
    }

    record Document(
            String job,
            String task,
            int attempt,
            @Nullable String node,
            String stdout,
            String stderr) {}
}
