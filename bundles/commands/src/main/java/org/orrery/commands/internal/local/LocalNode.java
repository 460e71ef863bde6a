package org.orrery.commands.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.host.Platform;
import org.orrery.security.PrivateFiles;
import org.orrery.store.Leftovers;
import org.orrery.store.NodeFolder;

/** One Karaf process on this machine, known by its folder. */
public final class LocalNode {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration KILL_LIMIT = Duration.ofSeconds(30);
    private static final Duration TASK_GRACE = Duration.ofSeconds(2);

    // In /proc/PID/stat, counted from the field after the command's name.
    private static final int THREADS_FIELD = 17;
    private static final int START_TIME_FIELD = 19;

    private final Path base;

    LocalNode(Path base) {
        this.base = base;
    }

    /** The distribution's adapters, outside any node. */
    static Stream<Adapter> adapters() {
        return ServiceLoader.load(Adapter.class).stream().map(ServiceLoader.Provider::get);
    }

    /**
     * A process that outlives this one and its terminal, and does not get its Ctrl-C. It gets no
     * broker password either, since tasks inherit a node's environment.
     */
    static ProcessBuilder detached(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of("setsid"), Stream.of(command)).toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("ORRERY_BROKER_"));
        return builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    Path base() {
        return base;
    }

    /** Where to look when it does not start. */
    String logs() {
        return base.resolve("node.out") + " and " + base.resolve("data/log");
    }

    /** What its JVM has printed, which is nothing if it has never started. */
    String output() throws IOException {
        Path file = base.resolve("node.out");
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
    }

    void configure(Properties settings) throws IOException {
        NodeProperties.requireKnown(base.resolve("node.properties"));
        try (OutputStream file =
                Files.newOutputStream(Files.createDirectories(base).resolve("node.properties"))) {
            settings.store(
                    file,
                    "Rewritten by 'orrery up' and 'orrery join'. Changes that are to last belong in etc/");
        }
    }

    void start(Path home, Properties settings) throws IOException {
        configure(settings);
        Process process =
                detached(home.resolve("bin/orrery-node").toString(), base.toString())
                        .redirectInput(new File("/dev/null"))
                        .redirectOutput(base.resolve("node.out").toFile())
                        .start();
        PrivateFiles.write(
                base.resolve("pid"), identify(process.pid(), LocalNode::lives).orElse(""));
    }

    /** Its process, if that lives. */
    Optional<ProcessHandle> process() throws IOException {
        return process(LocalNode::lives);
    }

    private Optional<ProcessHandle> process(Predicate<List<String>> state) throws IOException {
        long pid = lastPid();
        return identify(pid, state)
                .filter(lastIdentity()::equals)
                .flatMap(same -> ProcessHandle.of(pid));
    }

    /** Waits until a process that has died has given up its ports and locks. */
    void awaitRelease() throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + KILL_LIMIT.toNanos();
        while (process(LocalNode::lingers).isPresent()) {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw doesNotDie();
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private IOException doesNotDie() throws IOException {
        return new IOException("the node's process " + lastPid() + " does not die");
    }

    /** Whether its process has been stopped by a signal. */
    boolean isFrozen() throws IOException {
        return process()
                .flatMap(alive -> stat(alive.pid()))
                .filter(fields -> fields.get(0).equals("T"))
                .isPresent();
    }

    /** The pid that it was last started with, or 0 if it never was. */
    long lastPid() throws IOException {
        String pid = lastIdentity().split(" ", 2)[0];
        return pid.matches("\\d{1,10}") ? Long.parseLong(pid) : 0;
    }

    private String lastIdentity() throws IOException {
        Path file = base.resolve("pid");
        return Files.exists(file) ? Files.readString(file) : "";
    }

    /**
     * Waits for a process that has been told to stop, kills it at {@code deadlineNanos}, and ends
     * its tasks.
     */
    void finishOff(long deadlineNanos) throws IOException, InterruptedException {
        for (Optional<ProcessHandle> alive = process(); alive.isPresent(); alive = process()) {
            long lateNanos = System.nanoTime() - deadlineNanos;
            if (lateNanos > KILL_LIMIT.toNanos()) {
                throw doesNotDie();
            }
            if (lateNanos >= 0) {
                alive.get().destroyForcibly();
            }
            Thread.sleep(POLL.toMillis());
        }
        awaitRelease();
        NodeFolder state = new NodeFolder(base.resolve("state"));
        for (Adapter adapter : adapters().toList()) {
            Leftovers.end(state, adapter, null, TASK_GRACE, attempt -> false);
        }
        for (AnnexAdapter annex : ServiceLoader.load(AnnexAdapter.class)) {
            String name = requireNonNull(annex.getClass().getAnnotation(PluginName.class)).value();
            try {
                Leftovers.end(state, annex, name, TASK_GRACE, attempt -> false);
            } catch (IOException e) {
                throw new IOException(
                        "tasks may live on in the annex "
                                + name
                                + ", until 'down' or 'up' reaches it: "
                                + e.getMessage(),
                        e);
            }
        }
    }

    /** A zombie, which may never be reaped in a container, is not living. */
    private static boolean lives(List<String> stat) {
        return !stat.get(0).equals("Z");
    }

    /** A process is a zombie once its first thread has ended, but its last one closes its files. */
    private static boolean lingers(List<String> stat) {
        return !lives(stat) && Integer.parseInt(stat.get(THREADS_FIELD)) > 1;
    }

    /**
     * Names a process that is in {@code state}, so that no other can be taken for it: a pid is used
     * again, and a start time after a reboot.
     */
    private static Optional<String> identify(long pid, Predicate<List<String>> state)
            throws IOException {
        String machineBoot = Platform.boot();
        return stat(pid)
                .filter(state)
                .map(fields -> pid + " " + fields.get(START_TIME_FIELD) + " " + machineBoot);
    }

    /** The fields of /proc/PID/stat that follow the command's name. */
    private static Optional<List<String>> stat(long pid) {
        try {
            String stat =
                    Files.readString(
                            Path.of("/proc", Long.toString(pid), "stat"),
                            StandardCharsets.ISO_8859_1);
            return Optional.of(List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
