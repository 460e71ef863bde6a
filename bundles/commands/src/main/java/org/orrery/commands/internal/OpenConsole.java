package org.orrery.commands.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.local.LocalCluster;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "console", description = "Open a node's Karaf console, or run one command in it.")
final class OpenConsole extends Subcommand {
    @Option(
            names = "--node",
            paramLabel = "NODE",
            description = "The node's id. Default: the first that runs.")
    private @Nullable String node;

    @Parameters(
            paramLabel = "COMMAND",
            description = "A console command, such as bundle:list or orrery:status.")
    private List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(command);
        if (orrery().wantsJson()) {
            if (words.isEmpty() || !words.get(0).startsWith("orrery:")) {
                throw Failure.badInput("in the console, only the orrery: commands print JSON");
            }
            words.add("--json");
        }
        Process client =
                new LocalCluster(orrery().cluster(), orrery().session().home())
                        .console(node, words)
                        .inheritIO()
                        .start();
        try {
            return client.waitFor();
        } finally {
            client.destroy();
        }
    }
}
