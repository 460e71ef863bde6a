package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.host.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running {@code supervise.sh}. While this JVM holds its leash, it takes one attempt after
 * another, each for a single fork, and their output waits in its pipes. Once it is let go, as the
 * JVM's death does too, it keeps the logs of its last attempt by itself and ends with that.
 */
final class Shell {
    private static final Logger LOG = LoggerFactory.getLogger(Shell.class);

    /** Room in a log for the line that marks a cut. */
    private static final long CUT_MARK_BYTES = 64;

    /** Half of what a pipe holds. */
    private static final int FILLING_BYTES = 32 << 10;

    private static final String LOOSE = "loose";
    private static final String ENDED = "ended";

    private final Process process;
    private final BufferedReader reports;
    private final long logLimitBytes;
    private final long forksBefore;
    private final long bornAtNanos = System.nanoTime();
    private final List<Closeable> leash = new ArrayList<>();

    /** The reading ends of the programs' standard output and error. */
    private final List<InputStream> pipes = new ArrayList<>();

    /** The CPU time of its attempts so far, which the shell can only count together. */
    private double spentSeconds;

    private boolean isFresh = true;

    private Shell(Process process, long logLimitBytes, long forksBefore) {
        this.forksBefore = forksBefore;
        this.process = process;
        this.logLimitBytes = logLimitBytes;
        reports = process.inputReader(UTF_8);
        leash.add(process.getOutputStream());
    }

    static Shell start(Roles roles, long logLimitBytes) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder("setsid", "/bin/sh", "-s").directory(new File("/"));
        builder.environment().clear();
        builder.environment().putAll(roles.exported());
        long forksBefore = Proc.forkCount();
        Shell shell;
        try {
            shell = new Shell(builder.start(), logLimitBytes, forksBefore);
        } catch (IOException e) {
            throw unfit("setsid: " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
        try {
            shell.setUp(roles.toolPath());
            return shell;
        } catch (IOException e) {
            shell.letGo();
            throw e;
        }
    }

    Process process() {
        return process;
    }

    long logLimitBytes() {
        return logLimitBytes;
    }

    /** Whether it has had no attempt yet. */
    boolean isFresh() {
        return isFresh;
    }

    long ageNanos() {
        return System.nanoTime() - bornAtNanos;
    }

    /**
     * Gives it an attempt, in a role as {@link Roles} words it, and returns the pids that the
     * attempt will have.
     */
    Pids order(Handle handle, Mark mark, List<String> role) throws IOException {
        // In braces, so that nothing is run of an order that the JVM's death cuts short.
        StringJoiner order = new StringJoiner(" ", "{ attend ", "; }\n");
        order.add(Scripts.quote(handle.folder().toString()));
        order.add(Long.toString(mark.supervisor()));
        order.add(Long.toString(Math.round(spentSeconds * 1000)));
        role.forEach(word -> order.add(Scripts.quote(word)));
        isFresh = false;
        Pids pids = Pids.fromNow(forksBefore);
        send(order.toString());
        return pids;
    }

    /** Waits until any JVM can find the attempt by its mark. False if it has ended before that. */
    boolean awaitStart() throws IOException {
        String report = reports.readLine();
        while (LOOSE.equals(report)) {
            report = reports.readLine();
        }
        if (report != null && !report.isEmpty() && !report.equals(ENDED)) {
            throw unfit(report);
        }
        return "".equals(report);
    }

    /** Waits for the program's end. False if the shell is let go, or dies, before that. */
    boolean awaitProgram() throws IOException {
        return ENDED.equals(reports.readLine());
    }

    /** Whether a program may soon have to wait for its output to be read. */
    boolean isFilling() throws IOException {
        for (InputStream pipe : pipes) {
            if (pipe.available() >= FILLING_BYTES) {
                return true;
            }
        }
        return false;
    }

    /**
     * Makes it ready for another attempt, by moving the output of one that has wholly ended to its
     * logs. False if that would have to be cut, which is left to the shell.
     */
    boolean clear(Handle ended, double cpuSeconds) throws IOException {
        int stdoutBytes = pipes.get(0).available();
        int stderrBytes = pipes.get(1).available();
        if (Math.max(stdoutBytes, stderrBytes) > 2 * pieceBytes()) {
            return false;
        }
        move(pipes.get(0), stdoutBytes, ended.stdout());
        move(pipes.get(1), stderrBytes, ended.stderr());
        spentSeconds += cpuSeconds;
        return true;
    }

    void letGo() {
        for (Closeable end : leash) {
            try {
                end.close();
            } catch (IOException e) {
                LOG.debug("A supervisor had ended before it was let go", e);
            }
        }
    }

    private void setUp(String toolPath) throws IOException {
        // Java gives a child three pipes, but any end of one can be opened through /proc.
        leash.add(new FileOutputStream(descriptor(2)));
        StringBuilder script = new StringBuilder();
        Map.of(
                        "tools",
                        toolPath,
                        "append",
                        Scripts.APPEND,
                        "boot",
                        Platform.boot(),
                        "notes",
                        Handle.NOTE_PREFIX,
                        "piece_bytes",
                        Long.toString(pieceBytes()))
                .forEach(
                        (name, value) ->
                                script.append(
                                        "orrery_" + name + "=" + Scripts.quote(value) + "\n"));
        send(script + Scripts.SUPERVISE);
        expect("stdout", "stderr");
        expect("stdout", "stderr");
        send("connect && echo connected >&3\n");
        expect("connected");
        pipes.add(new FileInputStream(descriptor(5)));
        leash.add(pipes.get(0));
        pipes.add(new FileInputStream(descriptor(6)));
        leash.add(pipes.get(1));
    }

    private void expect(String... words) throws IOException {
        String report = reports.readLine();
        if (report == null || !List.of(words).contains(report)) {
            throw unfit(report);
        }
    }

    private void send(String script) throws IOException {
        process.getOutputStream().write(script.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private String descriptor(int number) {
        return "/proc/" + process.pid() + "/fd/" + number;
    }

    private long pieceBytes() {
        return (logLimitBytes - CUT_MARK_BYTES) / 2;
    }

    private static void move(InputStream pipe, int bytes, Path log) throws IOException {
        if (bytes > 0) {
            byte[] output = new byte[bytes];
            pipe.readNBytes(output, 0, bytes);
            try {
                Files.write(log, output, CREATE, APPEND);
            } catch (IOException e) {
                LOG.debug("The log {} cannot be written", log, e);
            }
        }
    }

    static IOException unfit(@Nullable String cause) {
        return new IOException(
                "this node cannot start programs: "
                        + Objects.requireNonNullElse(cause, "its shell has died"));
    }
}
