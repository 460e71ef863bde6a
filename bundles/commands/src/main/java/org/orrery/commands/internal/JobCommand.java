package org.orrery.commands.internal;

import picocli.CommandLine.Parameters;

/** A command about one job. */
abstract class JobCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The job's id.")
    String id = "";
}
