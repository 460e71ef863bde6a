package org.orrery.commands.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Release;
import org.orrery.commands.internal.cluster.ChooseScheduler;
import org.orrery.commands.internal.cluster.Down;
import org.orrery.commands.internal.cluster.Drain;
import org.orrery.commands.internal.cluster.Init;
import org.orrery.commands.internal.cluster.Invite;
import org.orrery.commands.internal.cluster.Join;
import org.orrery.commands.internal.cluster.OpenConsole;
import org.orrery.commands.internal.cluster.Restore;
import org.orrery.commands.internal.cluster.Revoke;
import org.orrery.commands.internal.cluster.RollOut;
import org.orrery.commands.internal.cluster.Sign;
import org.orrery.commands.internal.cluster.Status;
import org.orrery.commands.internal.cluster.Ui;
import org.orrery.commands.internal.cluster.Up;
import org.orrery.commands.internal.doctor.Doctor;
import org.orrery.commands.internal.job.Cancel;
import org.orrery.commands.internal.job.Explain;
import org.orrery.commands.internal.job.Logs;
import org.orrery.commands.internal.job.MakeReport;
import org.orrery.commands.internal.job.Missions;
import org.orrery.commands.internal.job.Profiles;
import org.orrery.commands.internal.job.Retry;
import org.orrery.commands.internal.job.Run;
import org.orrery.commands.internal.job.ShowJob;
import org.orrery.commands.internal.job.Submit;
import org.orrery.commands.internal.job.Wait;
import org.orrery.commands.internal.offline.Check;
import org.orrery.commands.internal.offline.Compare;
import org.orrery.commands.internal.offline.Convert;
import org.orrery.commands.internal.offline.Forecast;
import org.orrery.commands.internal.offline.MakePlan;
import org.orrery.commands.internal.offline.ShowSchema;
import org.orrery.commands.internal.offline.Simulate;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.wire.Json;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command: the list of the others, and the one place where errors reach the user. */
@Command(
        name = "orrery",
        description = "Runs graphs of ordinary programs on a cluster.",
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nExit status: 0 done, 1 the job or upgrade failed, 2 bad input, 3 no cluster in reach.",
        subcommands = {
            Run.class,
            Up.class,
            Down.class,
            Init.class,
            Invite.class,
            Join.class,
            Revoke.class,
            Doctor.class,
            Status.class,
            Ui.class,
            Submit.class,
            Wait.class,
            ShowJob.class,
            Explain.class,
            MakeReport.class,
            Cancel.class,
            Retry.class,
            Logs.class,
            Missions.class,
            Drain.class,
            Restore.class,
            ChooseScheduler.class,
            Sign.class,
            RollOut.class,
            Profiles.class,
            OpenConsole.class,
            Check.class,
            Convert.class,
            MakePlan.class,
            Compare.class,
            Simulate.class,
            Forecast.class,
            ShowSchema.class,
            ShellCompletion.class
        })
public final class Orrery extends Invocation {
    private static final int INTERRUPTED = 130;

    /**
     * Karaf does not end a command whose caller has hung up, so {@link Ui} would leave its port
     * open there for good.
     */
    private static final Set<Class<?>> NOT_IN_CONSOLE =
            Set.of(
                    Ui.class,
                    Check.class,
                    Convert.class,
                    MakePlan.class,
                    Compare.class,
                    Simulate.class,
                    Forecast.class,
                    ShowSchema.class,
                    ShellCompletion.class,
                    OpenConsole.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    public Orrery(Caller caller, boolean isInNode) {
        super(caller, isInNode);
    }

    /** Whether a command belongs in a node's console too. */
    public static boolean concernsCluster(CommandSpec command) {
        return !NOT_IN_CONSOLE.contains(command.userObject().getClass());
    }

    /** A parser that fills in this command and its subcommands. */
    public CommandLine parser() {
        CommandLine parser =
                new CommandLine(this)
                        .registerConverter(Path.class, caller().directory()::resolve)
                        .setExpandAtFiles(false)
                        .setColorScheme(
                                CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                        .setOut(new PrintWriter(caller().out(), true, UTF_8))
                        .setErr(new PrintWriter(caller().err(), true, UTF_8));
        requireNonNull(parser.getSubcommands().get("console"))
                .setUnmatchedOptionsArePositionalParams(true);
        parser.getCommandSpec()
                .versionProvider(
                        () ->
                                new String[] {
                                    wantsJson()
                                            ? Json.pretty(Map.of("version", Release.version()))
                                            : "orrery " + Release.version()
                                });
        return parser;
    }

    /** Runs a command, and returns its exit status. */
    public int execute(List<String> words) {
        return parser().setParameterExceptionHandler((e, arguments) -> misuse(e, words))
                .setExecutionExceptionHandler((e, command, parsed) -> failure(e))
                .execute(words.isEmpty() ? new String[] {"--help"} : words.toArray(String[]::new));
    }

    private int misuse(ParameterException e, List<String> words) {
        if (words.contains("--json")) {
            assumeJson();
        }
        CommandSpec command = e.getCommandLine().getCommandSpec();
        String message = String.valueOf(e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                message =
                        "there is no option '"
                                + word
                                + "'"
                                + Suggestions.hint(word, command.optionsMap().keySet());
            } else if (!command.subcommands().isEmpty()) {
                message =
                        "there is no command '"
                                + word
                                + "'"
                                + Suggestions.hint(word, command.subcommands().keySet());
            }
        }
        return report(
                Failure.BAD_INPUT, message + " (see '" + command.qualifiedName() + " --help')");
    }

    private int failure(Exception e) throws Exception {
        if (e instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
            return report(INTERRUPTED, "interrupted");
        }
        if (e instanceof UncheckedIOException wrapped) {
            return failure(requireNonNull(wrapped.getCause()));
        }
        if (e instanceof Failure failure) {
            return report(failure.exitStatus(), String.valueOf(e.getMessage()));
        }
        if (e instanceof BadInput) {
            return report(Failure.BAD_INPUT, String.valueOf(e.getMessage()));
        }
        if (e instanceof IOException problem) {
            return report(Failure.FAILED, FileFaults.cause(problem));
        }
        throw e;
    }
}
