package org.orrery.commands.internal.offline;

import java.io.IOException;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code schema}. */
@Command(
        name = "schema",
        description = "Print the JSON Schema by which an editor completes a kind of file.")
public final class ShowSchema extends Subcommand {
    @Parameters(paramLabel = "KIND", description = "job, network or mission.")
    private String kind = "";

    @Override
    public Integer call() throws BadInput, IOException {
        orrery().caller().out().println(Schemas.of(kind));
        return 0;
    }
}
