package org.orrery.commands.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.Caller;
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
        Process client =
                new LocalCluster(orrery().cluster(), orrery().caller().home())
                        .console(node, script())
                        .inheritIO()
                        .start();
        try {
            return client.waitFor();
        } finally {
            client.destroy();
        }
    }

    /**
     * One argument is a line for Karaf to parse. Several are words that the user's shell has
     * parsed.
     */
    private List<String> script() throws Failure {
        boolean isOurs = !command.isEmpty() && command.get(0).startsWith("orrery:");
        if (!isOurs) {
            if (orrery().wantsJson()) {
                throw Failure.badInput("in the console, only the orrery: commands print JSON");
            }
            return command;
        }
        String directory = orrery().caller().directory().toAbsolutePath().toString();
        List<String> words =
                new ArrayList<>(
                        List.of(
                                Caller.DIRECTORY_VARIABLE,
                                "=",
                                quoted(directory),
                                ";",
                                command.get(0)));
        command.stream().skip(1).map(OpenConsole::quoted).forEach(words::add);
        if (orrery().wantsJson()) {
            words.add("--json");
        }
        return words;
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
