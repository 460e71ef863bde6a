package org.orrery.commands.internal.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.commands.internal.shell.OutFile;
import org.orrery.dashboard.Chart;
import org.orrery.dashboard.ReportPage;
import picocli.CommandLine.Option;

/** The option that writes a page on a command's work. */
public final class ReportOption {
    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write a page with the chart, the critical path and where the time went.")
    private @Nullable Path path;

    private @Nullable OutFile page;

    public boolean isGiven() {
        return path != null;
    }

    /**
     * Refuses a file that cannot be written or is one of the command's inputs, before any work is
     * spent.
     */
    public void requireWritable(Path job, @Nullable Path network) throws IOException {
        page =
                path == null
                        ? null
                        : new OutFile(path, "--report").apartFrom(job).apartFrom(network);
    }

    /** Writes the page, if one was asked for. */
    public void write(Invocation orrery, Supplier<Chart> chart) throws IOException {
        if (page != null) {
            page.write(ReportPage.of(chart.get()));
            orrery.note("the report is in " + page.path());
        }
    }
}
