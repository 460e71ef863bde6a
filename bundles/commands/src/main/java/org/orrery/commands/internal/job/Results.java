package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.commands.internal.shell.Notices;
import org.orrery.commands.internal.shell.OutFile;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.commands.internal.text.Progress;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import picocli.CommandLine.Option;

/** The option that says where a job's results go, and what brings them there. */
final class Results {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write results to DIR/TASK/. Default: results/ID.")
    private @Nullable Path out;

    /** Refuses a folder that cannot take results, before any work is spent. */
    void requireWritable(Invocation orrery) throws Failure {
        Path wanted = folder(orrery, "");
        Optional<String> fault = OutFile.whyNoFolder(wanted);
        if (fault.isPresent()) {
            throw Failure.badInput("results cannot go to " + wanted + ": " + fault.get());
        }
    }

    Path folder(Invocation orrery, String job) {
        return out != null ? out : orrery.caller().directory().resolve(Path.of("results", job));
    }

    /** Shows a job's progress until it is over, and then writes what results it has. */
    JobView await(Invocation orrery, ClusterClient cluster, String id, Chore meanwhile)
            throws IOException, InterruptedException {
        JobView job;
        try (Progress progress = Progress.on(orrery.caller())) {
            Notices notices = new Notices(progress::note);
            ClusterClient watched =
                    cluster.with(
                            reason -> {
                                notices.waiting(reason);
                                meanwhile.run();
                            });
            job =
                    Watch.untilOver(
                            watched,
                            id,
                            seen -> {
                                progress.show(seen);
                                meanwhile.run();
                            });
        }
        if (job.results().stream()
                .anyMatch(result -> Files.exists(folder(orrery, id).resolve(result.task())))) {
            orrery.note(
                    folder(orrery, id)
                            + " holds earlier results: files of the same name are replaced, and others stay");
        }
        for (JobView.Result result : job.results()) {
            cluster.download(id, result, folder(orrery, id).resolve(Names.require(result.task())));
        }
        return job;
    }

    /** Prints how a job ended, and returns the exit status for that. */
    int conclude(Invocation orrery, JobView job) throws IOException {
        String where =
                job.results().isEmpty() ? "" : "\nresults are in " + folder(orrery, job.id());
        orrery.answer(job, () -> JobReports.headline(job) + JobReports.caveats(job) + where);
        if (job.state() == JobState.FAILED) {
            orrery.note(JobReports.failures(job).substring(1));
        }
        return job.state() == JobState.DONE ? 0 : Failure.FAILED;
    }

    /** Something to do between looks at a job. */
    interface Chore {
        void run() throws IOException, InterruptedException;
    }
}
