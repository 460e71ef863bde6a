package org.orrery.commands.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.api.cluster.JobSummary;
import org.orrery.api.cluster.MissionView;
import org.orrery.api.cluster.NodeView;
import org.orrery.api.cluster.TaskView;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds what could come next in a command, from its own declaration and from the cluster. */
public final class Completion {
    private Completion() {}

    /** The candidates that start with {@code typed}, after the command's complete {@code words}. */
    public static List<String> of(Orrery orrery, List<String> words, String typed) {
        CommandSpec command =
                requireNonNull(orrery.parser().getSubcommands().get(words.get(0))).getCommandSpec();
        if (!command.subcommands().isEmpty() && words.size() == 1) {
            return command.subcommands().keySet().stream()
                    .filter(name -> name.startsWith(typed))
                    .sorted()
                    .toList();
        }
        CommandLine inner = words.size() > 1 ? command.subcommands().get(words.get(1)) : null;
        return inner == null
                ? of(orrery, command, words.subList(1, words.size()), typed)
                : of(orrery, inner.getCommandSpec(), words.subList(2, words.size()), typed);
    }

    private static List<String> of(
            Orrery orrery, CommandSpec command, List<String> arguments, String typed) {
        List<String> positionals = new ArrayList<>();
        ArgSpec next = null;
        for (String word : arguments) {
            OptionSpec option = command.optionsMap().get(word);
            if (next == null && !word.startsWith("-")) {
                positionals.add(word);
            }
            next = option != null && option.arity().min() > 0 ? option : null;
        }
        if (next == null
                && !typed.startsWith("-")
                && positionals.size() < command.positionalParameters().size()) {
            next = command.positionalParameters().get(positionals.size());
        }
        try {
            Collection<String> candidates =
                    next == null
                            ? command.optionsMap().keySet()
                            : values(orrery, next, positionals, typed);
            return candidates.stream()
                    .filter(candidate -> candidate.startsWith(typed))
                    .sorted()
                    .toList();
        } catch (IOException | InvalidPathException nothingToOffer) {
            return List.of();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }

    private static List<String> values(
            Orrery orrery, ArgSpec argument, List<String> earlier, String typed)
            throws IOException, InterruptedException {
        return switch (argument.paramLabel()) {
            case "ID" -> orrery.connect().status().jobs().stream().map(JobSummary::id).toList();
            case "TASK" ->
                    orrery.connect().job(earlier.get(0)).tasks().stream()
                            .map(TaskView::id)
                            .toList();
            case "NODE" -> orrery.connect().status().nodes().stream().map(NodeView::id).toList();
            case "MISSION" ->
                    orrery.connect().missions().all().stream().map(MissionView::name).toList();
            case "NAME" -> orrery.connect().status().schedulers();
            case "JOB", "FILE", "DIR" -> paths(typed.substring(0, typed.lastIndexOf('/') + 1));
            default -> List.of();
        };
    }

    private static List<String> paths(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of(folder))) {
            return entries.map(
                            entry ->
                                    folder
                                            + entry.getFileName()
                                            + (Files.isDirectory(entry) ? "/" : ""))
                    .toList();
        }
    }
}
