package org.orrery.formats.files.internal.job;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Value;

/**
 * Turns {@code run} into an argument vector. Values are never pasted into a shell's script, where
 * they would become code: the shell takes them from the environment instead.
 */
final class RunReader {
    private static final Pattern SHELL = Pattern.compile("(.*/)?((a|ba|da|k|mk|z|c|tc|fi)?sh)");
    private static final Pattern OPTION = Pattern.compile("[-+]\\S*");
    private static final Pattern SCRIPT_OPTION =
            Pattern.compile("-[A-Zabd-z]*c[A-Za-z]*|--command");
    private static final Pattern OPTION_WITH_VALUE =
            Pattern.compile("[-+][A-NP-Za-np-z]*[oO][A-Za-z]*|--rcfile|--init-file");

    private RunReader() {}

    static List<String> read(Field run, Scope scope) throws BadInput {
        if (run.value() instanceof Value.Mapping) {
            throw run.mustBe("a command line or a list of arguments");
        }
        if (run.value() instanceof Value.Scalar) {
            if (run.text().isBlank()) {
                throw run.refusal("'run' is empty");
            }
            return List.of("/bin/sh", "-c", run.text());
        }
        List<String> typed = new ArrayList<>();
        for (Field argument : run.list()) {
            typed.add(argument.text());
            scope.requireShort(argument);
        }
        List<String> command = fillAllButScripts(typed, scope);
        if (command.isEmpty() || command.get(0).isBlank()) {
            throw run.refusal("'run' must start with the program to run");
        }
        return command;
    }

    /**
     * A shell counts in any position, since it may follow a wrapper such as {@code env} or {@code
     * nice}.
     */
    private static List<String> fillAllButScripts(List<String> typed, Scope scope) {
        List<String> command = new ArrayList<>(typed);
        command.replaceAll(scope::fillKnown);
        for (int i = 0; i < command.size(); i++) {
            if (SHELL.matcher(command.get(i)).matches()) {
                scriptIndex(typed, command, i)
                        .ifPresent(script -> command.set(script, typed.get(script)));
            }
        }
        return command;
    }

    /** A shell's script is its first operand, if the options before that include {@code -c}. */
    private static OptionalInt scriptIndex(List<String> typed, List<String> command, int shell) {
        boolean takesScript = false;
        int next = shell + 1;
        while (next < command.size()) {
            // After -c, a value that looks like an option must not shift the script along.
            String option = (takesScript ? typed : command).get(next);
            if (!OPTION.matcher(option).matches()) {
                return takesScript ? OptionalInt.of(next) : OptionalInt.empty();
            }
            takesScript |= SCRIPT_OPTION.matcher(option).matches();
            next += OPTION_WITH_VALUE.matcher(option).matches() ? 2 : 1;
        }
        return OptionalInt.empty();
    }
}
