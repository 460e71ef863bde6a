package org.orrery.commands.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = {
            "Print the script by which a shell completes these commands.",
            "For bash, put this in ~/.bashrc: source <(orrery completion bash)"
        })
final class ShellCompletion extends Subcommand {
    static final List<String> SHELLS = List.of("bash", "zsh", "fish");

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SHELL",
            description = "bash, zsh or fish. Default: bash.")
    private String shell = SHELLS.get(0);

    /** The scripts come back with the words of a line, the last of which is being typed. */
    @Parameters(index = "1..*", hidden = true)
    private List<String> line = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (!SHELLS.contains(shell)) {
            throw Failure.badInput(
                    "there is no completion for '"
                            + shell
                            + "'; the shells are "
                            + String.join(", ", SHELLS));
        }
        if (!line.isEmpty()) {
            int last = line.size() - 1;
            Completion.of(orrery().caller(), line.subList(0, last), line.get(last))
                    .forEach(word -> orrery().caller().out().println(Text.printable(word)));
            return 0;
        }
        try (InputStream script =
                requireNonNull(getClass().getResourceAsStream("completion." + shell))) {
            String text = new String(script.readAllBytes(), UTF_8);
            orrery().answer(Map.of("script", text), text::stripTrailing);
        }
        return 0;
    }
}
