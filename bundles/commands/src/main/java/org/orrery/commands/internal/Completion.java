package org.orrery.commands.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.cluster.ChooseScheduler;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.options.Installed;
import org.orrery.formats.files.Schemas;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.TaskView;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Finds what could come next in a command, from its own declaration and from the cluster. */
public final class Completion {
    /** Someone who has pressed Tab does not wait for a takeover. */
    private static final Duration PATIENCE = Duration.ZERO;

    private final Caller caller;
    private final List<String> positionals = new ArrayList<>();
    private CommandSpec command;
    private ClusterFolder cluster;

    /** The option whose value comes next, if any. */
    private @Nullable OptionSpec open;

    private Completion(Caller caller) {
        Orrery orrery = new Orrery(caller, false);
        this.caller = caller;
        this.command = orrery.parser().getCommandSpec();
        this.cluster = orrery.cluster();
    }

    /** The candidates that start with {@code typed}, after a command's complete {@code words}. */
    public static List<String> of(Caller caller, List<String> words, String typed) {
        try {
            Completion completion = new Completion(caller);
            words.forEach(completion::read);
            String option =
                    typed.startsWith("--") ? typed.substring(0, typed.indexOf('=') + 1) : "";
            if (!option.isEmpty()) {
                completion.read(option.substring(0, option.length() - 1));
            }
            return completion.candidates(typed.substring(option.length())).stream()
                    .map(candidate -> option + candidate)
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

    private void read(String word) {
        OptionSpec option = open;
        open = null;
        if (option != null) {
            if (option.longestName().equals("--cluster")) {
                cluster = new ClusterFolder(caller.directory().resolve(word));
            }
        } else if (word.startsWith("--") && word.contains("=")) {
            List.of(word.split("=", 2)).forEach(this::read);
        } else if (word.startsWith("-")) {
            open =
                    Optional.ofNullable(command.optionsMap().get(word))
                            .filter(known -> known.arity().min() > 0)
                            .orElse(null);
        } else {
            CommandLine inner = command.subcommands().get(word);
            if (inner != null) {
                command = inner.getCommandSpec();
            } else {
                positionals.add(word);
            }
        }
    }

    private Collection<String> candidates(String typed) throws IOException, InterruptedException {
        if (open != null) {
            return values(open, typed);
        }
        if (typed.startsWith("-")) {
            return command.optionsMap().keySet();
        }
        if (!command.subcommands().isEmpty()) {
            return command.subcommands().keySet();
        }
        List<PositionalParamSpec> wanted = command.positionalParameters();
        return positionals.size() < wanted.size()
                ? values(wanted.get(positionals.size()), typed)
                : command.optionsMap().keySet();
    }

    private Collection<String> values(ArgSpec argument, String typed)
            throws IOException, InterruptedException {
        if (argument.type() == Path.class
                || List.of(argument.auxiliaryTypes()).contains(Path.class)) {
            return paths(typed.substring(0, typed.lastIndexOf('/') + 1));
        }
        if (argument instanceof OptionSpec option && option.longestName().equals("--scheduler")) {
            return Installed.all(Scheduler.class).keySet();
        }
        return switch (argument.paramLabel()) {
            case "ID" -> connect().status().jobs().stream().map(JobSummary::id).toList();
            case "TASK" ->
                    connect().job(positionals.get(0)).tasks().stream().map(TaskView::id).toList();
            case "NODE" -> connect().status().nodes().stream().map(NodeView::id).toList();
            case "MISSION" -> connect().missions().all().stream().map(MissionView::name).toList();
            case "NAME" ->
                    command.userObject() instanceof ChooseScheduler
                            ? connect().status().schedulers()
                            : List.of();

            case "KIND" -> Schemas.KINDS;
            case "SHELL" -> ShellCompletion.SHELLS;
            default -> List.of();
        };
    }

    private ClusterClient connect() throws IOException, InterruptedException {
        return cluster.connect(caller.home(), PATIENCE);
    }

    private List<String> paths(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(caller.directory().resolve(folder))) {
            return entries.map(
                            entry ->
                                    folder
                                            + entry.getFileName()
                                            + (Files.isDirectory(entry) ? "/" : ""))
                    .toList();
        }
    }
}
