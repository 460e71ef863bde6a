package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.commands.internal.shell.OutFile;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.dashboard.Account;
import org.orrery.dashboard.Chart;
import org.orrery.dashboard.ReportPage;
import org.orrery.protocol.cluster.JobView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code report}. */
@Command(
        name = "report",
        description =
                "Write one page on a job: its chart, its critical path and where its time went.")
public final class MakeReport extends JobCommand {
    @Option(names = "--out", paramLabel = "FILE", description = "The page. Default: ID.html.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException, InterruptedException {
        OutFile named = out == null ? null : new OutFile(out, "--out");
        JobView job = orrery().connect().job(id);
        OutFile page =
                named != null
                        ? named
                        : new OutFile(
                                orrery().caller()
                                        .directory()
                                        .resolve(Names.require(job.id()) + ".html"),
                                "--out");
        Chart chart = JobReports.chart(job);
        page.write(ReportPage.of(chart));
        orrery().answer(
                        new Document(
                                job.id(),
                                page.path().toString(),
                                chart.seconds(),
                                chart.account().path().stream()
                                        .map(step -> chart.tasks().get(step.task()).id())
                                        .toList(),
                                chart.account().shares()),
                        () -> "wrote " + page.path());
        return 0;
    }

    record Document(
            String id,
            String file,
            double seconds,
            List<String> criticalPath,
            Account.Shares shares) {}
}
