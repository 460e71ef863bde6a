package org.orrery.console.internal;

import static org.orrery.commands.caller.Caller.DIRECTORY_VARIABLE;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.Candidate;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.Terminal;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

/** One of Orrery's commands, in the form that Karaf's console takes. */
final class ConsoleCommand implements Command {
    private static final String SCOPE = "orrery";

    private final String name;
    private final String description;
    private final Caller node;

    ConsoleCommand(String name, String description, Caller node) {
        this.name = name;
        this.description = description;
        this.node = node;
    }

    @Override
    public String getScope() {
        return SCOPE;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getDescription() {
        return description;
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) {
        List<String> words =
                Stream.concat(Stream.of(name), arguments.stream().map(String::valueOf)).toList();
        Terminal terminal = session.getTerminal();
        if (terminal != null) {
            Commands.inNode(node.withErr(node.err(), terminal.getWidth())).execute(words);
            return null;
        }
        // Of a single command Karaf delivers only standard output, and a number as its exit status.
        PrintStream notes = words.contains("--json") ? node.err() : node.out();
        Path directory =
                node.directory().resolve(Objects.toString(session.get(DIRECTORY_VARIABLE), ""));
        return Commands.inNode(node.withErr(notes, 0).in(directory)).execute(words);
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        String ownName = scoped ? name : SCOPE + ":" + name;
        return new Completer() {
            @Override
            public int complete(Session session, CommandLine line, List<String> candidates) {
                candidates.addAll(candidates(ownName, line));
                return candidates.isEmpty()
                        ? -1
                        : line.getBufferPosition() - line.getArgumentPosition();
            }

            @Override
            public void completeCandidates(
                    Session session, CommandLine line, List<Candidate> candidates) {
                // A folder is not the end of a path, so no space follows it.
                candidates(ownName, line)
                        .forEach(
                                value ->
                                        candidates.add(new Candidate(value, !value.endsWith("/"))));
            }
        };
    }

    private List<String> candidates(String ownName, CommandLine line) {
        String typed = Objects.toString(line.getCursorArgument(), "");
        List<String> words =
                new ArrayList<>(
                        Arrays.asList(line.getArguments())
                                .subList(0, line.getCursorArgumentIndex()));
        if (words.isEmpty()) {
            return ownName.startsWith(typed) ? List.of(ownName) : List.of();
        }
        String command = words.set(0, name);
        return command.equals(name) || command.equals(SCOPE + ":" + name)
                ? new Commands(node).complete(words, typed)
                : List.of();
    }
}
