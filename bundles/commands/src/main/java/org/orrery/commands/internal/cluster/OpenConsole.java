package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.local.Residents;
import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code console}. */
@Command(name = "console", description = "Open a node's Karaf console, or run one command in it.")
public final class OpenConsole extends Subcommand {
    private static final Pattern AS_IT_IS = Pattern.compile("[\\w@%+:,./-]+|[|;]|>>?");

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
                new Residents(orrery().cluster())
                        .console(orrery().caller().home(), node, script())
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
            return ofKaraf(command);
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

    /** Pipes and redirections, which the user has kept from the shell, stay Karaf's to act on. */
    static List<String> ofKaraf(List<String> command) {
        return Stream.concat(
                        command.stream().limit(1),
                        command.stream()
                                .skip(1)
                                .map(
                                        word ->
                                                AS_IT_IS.matcher(word).matches()
                                                        ? word
                                                        : quoted(word)))
                .toList();
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
