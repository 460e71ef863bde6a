package org.orrery.commands.internal.job;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import picocli.CommandLine.Option;

/** The option that runs stand-ins for a job's programs. */
final class ReplayOption {

    @Option(
            names = "--replay",
            paramLabel = "SCALE",
            description =
                    "Run stand-ins that take the recorded times and write the recorded sizes, multiplied by this.")
    private @Nullable Double scale;

    /** The job as it is to be run. */
    JobFile runnable(JobOptions job, Invocation orrery) throws BadInput {

        JobFile file = job.read(orrery);
        if (scale != null) {
            file = file.replayed(scale);
            orrery.note(
                    "this is a replay: no real program runs, and the results are noise. Stand-ins take "
                            + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString()
                            + " times the recorded times and file sizes");
        }
        file.requireRunnable();
        return file;
    }
}
