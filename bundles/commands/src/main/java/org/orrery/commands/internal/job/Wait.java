package org.orrery.commands.internal.job;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command {@code wait}. */
@Command(
        name = "wait",
        description = {
            "Show a job's progress, then write its results.",
            "Ctrl-C leaves the job running."
        })
public final class Wait extends JobCommand {
    @Mixin private Results results = new Results();

    @Override
    public Integer call() throws IOException, InterruptedException {
        results.requireWritable(orrery());
        return results.conclude(
                orrery(), results.await(orrery(), orrery().connect(), id, () -> {}));
    }
}
