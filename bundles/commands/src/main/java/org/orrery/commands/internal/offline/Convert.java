package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.shell.OutFile;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.Conversion;
import org.orrery.formats.wire.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code convert}. */
@Command(
        name = "convert",
        description = {
            "Write another tool's workflow or network as a file of Orrery's.",
            "It reads WfFormat, NetJSON, and Jupiter's configuration.txt and app_config.yaml."
        })
public final class Convert extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The other tool's file.")
    private Path file = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Write to this file: JSON if its name ends in .json, and otherwise YAML. Default: standard output.")
    private @Nullable Path out;

    @Override
    public Integer call() throws BadInput, IOException {
        Conversion converted = Conversion.of(file);
        orrery().remark(file, converted.origin());
        if (out == null) {
            orrery().answer(converted.tree(), () -> converted.yaml().stripTrailing());
            return 0;
        }
        OutFile target = new OutFile(out, "--out").apartFrom(file);
        boolean isJson = out.toString().toLowerCase(Locale.ROOT).endsWith(".json");
        target.write(isJson ? Json.pretty(converted.tree()) + "\n" : converted.yaml());
        orrery().answer(
                        new Document(converted.origin().format(), out.toString()),
                        () -> "wrote " + out);
        return 0;
    }

    record Document(String format, String file) {}
}
