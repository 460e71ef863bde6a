package org.orrery.commands.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Named;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.protocol.cluster.Control.Log;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code logs}. */
@Command(
        name = "logs",
        description = "Print what a task has written to standard output, then to standard error.")
public final class Logs extends JobCommand {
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

    @Option(
            names = {"-f", "--follow"},
            description =
                    "Print both as they are written, attempt after attempt, until the task has ended.")
    private boolean follow;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        TaskView view = Named.task(cluster.job(id), task);
        if (follow) {
            Follower follower =
                    new Follower(
                            orrery(),
                            cluster,
                            id,
                            orrery().wantsJson() ? List.of() : logs(),
                            this::member);
            view = follower.follow(view, number);
            if (!orrery().wantsJson() && attempt(view).isPresent()) {
                return 0;
            }
        }
        Optional<AttemptView> attempt = attempt(view);
        if (attempt.isEmpty()) {
            orrery().note("there are no logs yet: " + JobReports.describe(view));
        }
        Peer where = attempt.isEmpty() ? null : member(attempt.get());
        byte[] stdout =
                where == null ? new byte[0] : read(cluster, attempt.get(), where, Log.STDOUT);
        byte[] stderr =
                where == null ? new byte[0] : read(cluster, attempt.get(), where, Log.STDERR);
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

    private List<Log> logs() {
        return onlyStdout == onlyStderr
                ? List.of(Log.values())
                : List.of(onlyStdout ? Log.STDOUT : Log.STDERR);
    }

    private byte[] read(ClusterClient cluster, AttemptView attempt, Peer where, Log log)
            throws IOException {
        return logs().contains(log)
                ? cluster.log(id, attempt.assignment(), where, log, 0)
                : new byte[0];
    }

    private Optional<AttemptView> attempt(TaskView view) throws Failure {
        Integer wanted = number;
        if (wanted == null) {
            return view.counting();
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
            String id,
            String task,
            int attempt,
            @Nullable String node,
            String stdout,
            String stderr) {}
}
