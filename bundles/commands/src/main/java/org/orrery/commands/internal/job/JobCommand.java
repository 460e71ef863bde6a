package org.orrery.commands.internal.job;

import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Parameters;

/** A command about one job. */
abstract class JobCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The job's id.")
    String id = "";
}
