package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;

/** Words a launch as a role of {@code supervise.sh}, with the environment that the program gets. */
final class Roles {
    /** The node's own variables, which may hold its credentials or mislead a task. */
    private static final List<String> PRIVATE_PREFIXES = List.of("ORRERY_", "KARAF_");

    /** What the shell that started the node has left behind. */
    private static final Set<String> STALE = Set.of("_", "OLDPWD", "PWD", "SHLVL");

    /** The names that a shell can export, less those that some shell or the script itself sets. */
    private static final Pattern PLAIN =
            Pattern.compile(
                    "(?!orrery_|BASH|EPOCH|(_|DIRSTACK|E?UID|FUNCNAME|GROUPS|HISTCMD|IFS|LINENO"
                            + "|OPT(ARG|ERR|IND)|PIPESTATUS|PPID|S?RANDOM|SECONDS|SHELLOPTS|SHLVL)$)"
                            + "[A-Za-z_]\\w*");

    private static final List<String> ENTER =
            List.of(
                    "/bin/sh",
                    "-c",
                    "eval \"${ENTER_SCRIPT:?it must pass its environment on}\"",
                    "orrery");

    private final Map<String, String> inherited;
    private final Map<String, String> exported;
    private final String toolPath;

    /** The tasks of a job mostly have the same variables. */
    private volatile Set<String> lastPlain = Set.of();

    Roles(Map<String, String> nodeEnvironment) {
        inherited = new HashMap<>(nodeEnvironment);
        inherited.keySet().removeAll(STALE);
        inherited.keySet().removeIf(name -> PRIVATE_PREFIXES.stream().anyMatch(name::startsWith));
        exported = new HashMap<>(inherited);
        exported.keySet().removeIf(name -> !isPlain(name));
        toolPath = "/usr/bin:/bin:" + nodeEnvironment.getOrDefault("PATH", "/usr/local/bin");
    }

    /** The environment that a supervisor must have for these roles. */
    Map<String, String> exported() {
        return exported;
    }

    /** Where the scripts find their own programs, whatever a task's path is. */
    String toolPath() {
        return toolPath;
    }

    /**
     * The supervisor's child becomes the program at once, if a shell can pass on all that it is to
     * get. Otherwise it goes by way of {@code enter.sh}, which costs two more programs.
     */
    List<String> of(Handle handle, Mark mark, Launch launch, Wrapper wrapper) throws IOException {
        check(launch);
        List<String> role = new ArrayList<>();
        if (wrapper.isSet()) {
            role.add("as_wrapper");
            addVariables(wrapper.variables(handle), role);
        } else {
            role.addAll(
                    List.of("as_program", handle.work().toString(), Long.toString(mark.program())));
        }
        boolean isDirect = !wrapper.isSet() && isPlain(launch);
        addVariables(
                isDirect ? launch.environment() : forEntering(handle, mark, launch, wrapper), role);
        role.add("--");
        if (wrapper.isSet()) {
            role.addAll(List.of("env", "-S", "-- " + wrapper.command(), "env", "--default-signal"));
        }
        if (!isDirect) {
            role.addAll(ENTER);
        }
        role.addAll(launch.command());
        return role;
    }

    private boolean isPlain(Launch launch) {
        return exported.size() == inherited.size()
                && !launch.command().get(0).startsWith("-")
                && (launch.environment().keySet().equals(lastPlain)
                        || arePlain(launch.environment().keySet()));
    }

    private boolean arePlain(Set<String> names) {
        boolean are = names.stream().allMatch(Roles::isPlain);
        if (are) {
            lastPlain = Set.copyOf(names);
        }
        return are;
    }

    private static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    /** Puts each {@code NAME=value} in a numbered variable, and lists those for {@code env -S}. */
    private Map<String, String> forEntering(
            Handle handle, Mark mark, Launch launch, Wrapper wrapper) {
        Map<String, String> variables = new TreeMap<>(inherited);
        variables.put("PWD", handle.work().toString());
        variables.putAll(launch.environment());
        Map<String, String> shell = new HashMap<>();
        StringJoiner references = new StringJoiner(" ");
        variables.forEach(
                (name, value) -> {
                    String carrier = "V" + shell.size();
                    shell.put(carrier, name + "=" + value);
                    references.add("${" + carrier + "}");
                });
        shell.put("VARIABLES", references.toString());
        shell.put("PATH", toolPath);
        shell.put("ENTER_SCRIPT", Scripts.ENTER);
        shell.put("PROGRAM_MARK", Long.toString(mark.program()));
        shell.put("WORK", handle.work().toString());
        shell.put("WRAPPER", wrapper.command());
        return shell;
    }

    private static void addVariables(Map<String, String> variables, List<String> role) {
        variables.forEach((name, value) -> role.add(name + "=" + value));
    }

    private static void check(Launch launch) throws IOException {
        if (launch.command().isEmpty()) {
            throw new IOException("the command is empty");
        }
        if (launch.command().stream().anyMatch(Roles::hasNul)) {
            throw new IOException("the command holds a NUL character");
        }
        for (Map.Entry<String, String> variable : launch.environment().entrySet()) {
            String name = variable.getKey();
            if (name.isEmpty() || name.contains("=") || hasNul(name)) {
                throw new IOException("'" + name + "' cannot name an environment variable");
            }
            if (hasNul(variable.getValue())) {
                throw new IOException("the variable " + name + " holds a NUL character");
            }
        }
    }

    private static boolean hasNul(String text) {
        return text.indexOf('\0') >= 0;
    }
}
