package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.local.Shape;
import org.orrery.commands.internal.local.ThrowawayCluster;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.PluginJar;
import org.orrery.commands.internal.options.ReportOption;
import org.orrery.commands.internal.options.Schedulers;
import org.orrery.commands.internal.options.ShapeOptions;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code run}. */
@Command(
        name = "run",
        description = {
            "Run a job and write its results.",
            "With no cluster named, it starts local nodes and stops them afterwards. Ctrl-C ends the job."
        })
public final class Run extends Subcommand {
    @Mixin private JobOptions job = new JobOptions();
    @Mixin private ReplayOption replay = new ReplayOption();
    @Mixin private Results results = new Results();
    @Mixin private ReportOption report = new ReportOption();
    @Mixin private ShapeOptions shape = new ShapeOptions();

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description =
                    "Switch the cluster to this scheduler first; a named one keeps it. Default: that of --plugin.")
    private @Nullable String asked;

    @Mixin private Schedulers schedulers = new Schedulers();

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        JobFile file = replay.runnable(job, orrery());
        results.requireWritable(orrery());
        report.requireWritable(job.file(), shape.network());
        Optional<ClusterFolder> named = orrery().namedCluster();
        JobView ended = named.isPresent() ? runOn(named.get(), file) : runLocally(file);
        report.write(orrery(), () -> JobReports.chart(ended));
        return results.conclude(orrery(), ended);
    }

    private JobView runOn(ClusterFolder folder, JobFile file)
            throws BadInput, IOException, InterruptedException {
        if (shape.isGiven()) {
            throw Failure.badInput(
                    "--nodes, --slots, --network and --forecaster are for a cluster of run's own, but "
                            + folder.path()
                            + " is named");
        }
        if (schedulers.hasPlugins()) {
            throw Failure.badInput(
                    "--plugin is for a cluster of run's own, but " + folder.path() + " is named");
        }
        Submission submission = new Submission(file, null);
        ClusterClient cluster = orrery().connect();
        try {
            switchAndSubmit(submission, cluster);
            return results.await(orrery(), cluster, submission.id(), () -> {});
        } catch (InterruptedException e) {
            orrery().note("cancelling job " + submission.id());
            try {
                Watch.cancel(cluster, submission.id());
            } catch (Failure neverAccepted) {
                orrery().note(String.valueOf(neverAccepted.getMessage()));
            }
            throw e;
        }
    }

    /**
     * The scheduler of a standing cluster is every user's, so a job that is refused does not change
     * it.
     */
    private void switchAndSubmit(Submission submission, ClusterClient cluster)
            throws IOException, InterruptedException {
        String before = cluster.status().scheduler();
        if (asked == null || asked.equals(before)) {
            submit(submission, cluster, asked);
            return;
        }
        cluster.chooseScheduler(asked);
        try {
            submit(submission, cluster, null);
        } catch (Failure e) {
            if (e.isBadInput() && cluster.status().schedulers().contains(before)) {
                cluster.chooseScheduler(before);
            }
            throw e;
        }
        orrery().note(
                        "the cluster's scheduler is now %s, and stays so; 'orrery scheduler %s' goes back"
                                .formatted(asked, before));
    }

    private JobView runLocally(JobFile file) throws BadInput, IOException, InterruptedException {
        List<Shape> shapes = shape.shapes(List.of(), orrery());
        JobOptions.requirePlaceable(
                file,
                shapes.stream().map(Shape::onThisMachine).toList(),
                "; --nodes, --slots and --network say what nodes there are");
        String scheduler = schedulers.choose(asked).orElse(null);
        schedulers.named(Objects.requireNonNullElse(scheduler, Schedulers.DEFAULT));
        List<Path> bundles = bundles();
        Submission submission = new Submission(file, null);
        orrery().note("starting " + Text.count(shapes.size(), "node"));
        if (ClusterFolder.usersOwn().exists()) {
            orrery().note(
                            "these are for this job alone; name "
                                    + ClusterFolder.usersOwn().path()
                                    + " with --cluster to run on that cluster");
        }
        try (ThrowawayCluster local = new ThrowawayCluster(orrery().caller().home(), bundles)) {
            ClusterClient cluster = local.start(shapes).with(reason -> local.revive());
            KeptProfiles kept =
                    new KeptProfiles(
                            ClusterFolder.usersOwn().path().resolveSibling("profiles.json"),
                            file.job().name(),
                            orrery()::note);
            cluster.importProfiles(kept.recall());
            submit(submission, cluster, scheduler);
            Results.Chore tend =
                    () -> {
                        local.revive();
                        if (scheduler != null && schedulers.own().contains(scheduler)) {
                            requireNoFault(cluster.freshStatus());
                        }
                    };
            JobView ended = results.await(orrery(), cluster, submission.id(), tend);
            kept.keep(cluster.profiles());
            keepLogsOfFailures(ended, cluster);
            return ended;
        }
    }

    private List<Path> bundles() throws Failure {
        for (PluginJar jar : schedulers.jars()) {
            if (!jar.isBundle()) {
                throw Failure.badInput(
                        jar.file() + " is not a bundle: its manifest has no Bundle-SymbolicName");
            }
        }
        return schedulers.jars().stream().map(PluginJar::file).toList();
    }

    /**
     * The mapper would go on with another scheduler, and the user take that one's work for theirs.
     */
    private static void requireNoFault(ClusterView status) throws Failure {
        if (status.schedulerFault() != null) {
            throw Failure.failed(status.schedulerFault());
        }
    }

    private void submit(Submission submission, ClusterClient cluster, @Nullable String scheduler)
            throws IOException, InterruptedException {
        if (scheduler != null) {
            cluster.chooseScheduler(scheduler);
        }
        orrery().note("job " + submission.sendTo(cluster).id() + " accepted");
        submission.misfits(cluster.status()).forEach(orrery()::note);
    }

    /** The nodes are about to go, and {@code logs} could not ask them afterwards. */
    private void keepLogsOfFailures(JobView ended, ClusterClient cluster) throws IOException {
        Path folder = results.folder(orrery(), ended.id()).resolve(".logs");
        for (TaskView task : ended.tasks()) {
            if (task.state() == TaskView.State.FAILED) {
                for (Control.Log log : Control.Log.values()) {
                    Path file =
                            Files.createDirectories(folder)
                                    .resolve(Names.require(task.id()) + "." + Text.word(log));
                    TaskView.AttemptView attempt = task.latest().orElseThrow();
                    Files.write(
                            file,
                            cluster.log(ended.id(), attempt.assignment(), attempt.where(), log, 0));
                }
            }
        }
        if (ended.state() == JobState.FAILED) {
            orrery().note("the logs of failed tasks are in " + folder);
        }
    }
}
