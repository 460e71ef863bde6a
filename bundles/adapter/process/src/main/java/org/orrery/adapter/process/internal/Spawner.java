package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.host.Platform;

/** Starts supervisors, and tells {@code supervise.sh} all that it needs through its environment. */
final class Spawner {
    private static final String SUPERVISE_SCRIPT = script("mark.sh") + script("supervise.sh");
    private static final String ENTER_SCRIPT = script("mark.sh") + script("enter.sh");
    private static final String APPEND_SCRIPT = script("append.sh");

    /** Room in a log for the line that marks a cut. */
    private static final long CUT_MARK_BYTES = 64;

    /** The node's own variables, which may hold its credentials or mislead a task. */
    private static final List<String> PRIVATE_PREFIXES = List.of("ORRERY_", "KARAF_");

    private final Map<String, String> inherited;
    private final String toolPath;

    Spawner(Map<String, String> nodeEnvironment) {
        inherited = new TreeMap<>(nodeEnvironment);
        inherited.keySet().removeIf(name -> PRIVATE_PREFIXES.stream().anyMatch(name::startsWith));
        toolPath = "/usr/bin:/bin:" + nodeEnvironment.getOrDefault("PATH", "/usr/local/bin");
    }

    /** Returns once any JVM can find the attempt by its mark, and a wrapper has let it start. */
    Supervisor.Child spawn(Handle handle, Launch launch, long logLimitBytes, Wrapper wrapper)
            throws IOException {
        check(launch);
        if (!Files.isDirectory(handle.work())) {
            throw new IOException("the task's folder " + handle.work() + " is missing");
        }
        List<String> command =
                new ArrayList<>(List.of("setsid", "/bin/sh", "-c", "eval \"$SCRIPT\"", "orrery"));
        command.addAll(launch.command());
        ProcessBuilder builder =
                new ProcessBuilder(command)
                        .redirectInput(new File("/dev/null"))
                        .redirectErrorStream(true);
        builder.environment().clear();
        describeAttempt(handle, logLimitBytes, builder.environment());
        builder.environment().put("WRAPPER", wrapper.command());
        builder.environment().putAll(wrapper.variables(handle));
        packVariables(handle, launch, builder.environment());

        Files.createDirectory(handle.notes());
        Files.write(handle.stdout(), new byte[0]);
        Files.write(handle.stderr(), new byte[0]);
        long forkCount = Proc.forkCount();
        Process process = startAlone(builder);
        try (BufferedReader untilStarted = process.inputReader(UTF_8)) {
            String word = untilStarted.readLine();
            if (word == null && wrapper.isSet()) {
                throw wrapper.failure(handle);
            }
            if (word != null && !word.isEmpty()) {
                throw new IOException("this node cannot start programs: " + word);
            }
        }
        return new Supervisor.Child(process, forkCount);
    }

    /**
     * A child holds all of the JVM's open files until it is under way. If one of those is another
     * task's script, just being written, starting that task meanwhile fails with "Text file busy".
     */
    private synchronized Process startAlone(ProcessBuilder builder) throws IOException {
        try {
            return builder.start();
        } catch (IOException e) {
            // The outer message blames setsid even when, say, the arguments are too long.
            String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            throw new IOException("the command cannot be started through setsid: " + cause, e);
        }
    }

    private void describeAttempt(Handle handle, long logLimitBytes, Map<String, String> shell)
            throws IOException {
        Mark mark = Mark.of(handle);
        shell.put("PATH", toolPath);
        shell.put("SHELL", "/bin/sh");
        shell.put("SCRIPT", SUPERVISE_SCRIPT);
        shell.put("ENTER_SCRIPT", ENTER_SCRIPT);
        shell.put("APPEND_SCRIPT", APPEND_SCRIPT);
        shell.put("PROGRAM_MARK", Long.toString(mark.program()));
        shell.put("SUPERVISOR_MARK", Long.toString(mark.supervisor()));
        shell.put("FOLDER", handle.folder().toString());
        shell.put("WORK", handle.work().toString());
        shell.put("NOTES", handle.notes().toString());
        shell.put("STDOUT", handle.stdout().toString());
        shell.put("STDERR", handle.stderr().toString());
        shell.put("PIECE_BYTES", Long.toString((logLimitBytes - CUT_MARK_BYTES) / 2));
        shell.put("STATUS", StatusFile.of(handle).path().toString());
        shell.put("BOOT", Platform.boot());
    }

    /** Puts each {@code NAME=value} in a numbered variable, and lists those for {@code env -S}. */
    private void packVariables(Handle handle, Launch launch, Map<String, String> shell) {
        Map<String, String> variables = new TreeMap<>(inherited);
        variables.put("PWD", handle.work().toString());
        variables.putAll(launch.environment());
        StringJoiner references = new StringJoiner(" ");
        int count = 0;
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            String carrier = "V" + count++;
            shell.put(carrier, variable.getKey() + "=" + variable.getValue());
            references.add("${" + carrier + "}");
        }
        shell.put("VARIABLES", references.toString());
    }

    private static void check(Launch launch) throws IOException {
        if (launch.command().isEmpty()) {
            throw new IOException("the command is empty");
        }
        if (launch.command().stream().anyMatch(Spawner::hasNul)) {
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

    private static String script(String name) {
        try (InputStream in = Spawner.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
