package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/** An adapter and its attempts, of which none outlives the test. */
final class Attempts extends TemporaryFolder {
    /** Only a test that is failing waits this long. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Longer than any test, so a process that ends within it was not killed. */
    static final Duration ENDLESS = Duration.ofHours(1);

    /** A line of script that waits until the test calls {@link #release}. */
    static final String HOLD = "until [ -e go ]; do sleep 0.02; done\n";

    /**
     * A line of script that spins until its shell has had a second on a core, however long that
     * takes. {@code ulimit -t} would not do: it counts ticks, which overstate on a busy machine.
     */
    static final String BURN =
            "until read -r stat </proc/self/stat; set -- $stat; [ $((${14} + ${15})) -ge 100 ]; do :; done\n";

    final ProcessAdapter adapter = new ProcessAdapter();
    private final List<Handle> handles = new ArrayList<>();

    Path cluster() {
        return getRoot().toPath();
    }

    Handle newHandle() throws IOException {
        String name = "it's $an \"attempt\" " + handles.size();
        Handle handle = new Handle(cluster().resolve("nodes/n1/state/attempts/job").resolve(name));
        Files.createDirectories(handle.work());
        Files.createDirectory(handle.checkpoint());
        handles.add(handle);
        return handle;
    }

    Handle start(Map<String, String> environment, String... command) throws IOException {
        Handle handle = newHandle();
        adapter.start(handle, launch(environment, command));
        return handle;
    }

    Handle sh(String script) throws IOException {
        return start(Map.of(), "sh", "-c", script);
    }

    OptionalInt end(Handle handle) throws Exception {
        return get(attach(adapter, handle));
    }

    void configure(long logLimitBytes, Duration leftoverGrace) {
        configure(logLimitBytes, leftoverGrace, "");
    }

    void wrapIn(String wrapper) {
        configure(Settings.DEFAULT_LOG_LIMIT_BYTES, ENDLESS, wrapper);
    }

    @SuppressWarnings("BadAnnotationImplementation") // It is never compared.
    private void configure(long logLimitBytes, Duration leftoverGrace, String wrapper) {
        adapter.configure(
                new Settings() {
                    @Override
                    public Class<? extends Annotation> annotationType() {
                        return Settings.class;
                    }

                    @Override
                    public long logLimitBytes() {
                        return logLimitBytes;
                    }

                    @Override
                    public long leftoverGraceMillis() {
                        return leftoverGrace.toMillis();
                    }

                    @Override
                    public String wrapper() {
                        return wrapper;
                    }
                });
    }

    static Launch launch(Map<String, String> environment, String... command) {
        return new Launch(List.of(command), environment, Resources.ONE_SLOT);
    }

    static CompletableFuture<OptionalInt> attach(Adapter adapter, Handle handle)
            throws IOException {
        CompletableFuture<OptionalInt> end = new CompletableFuture<>();
        adapter.attach(handle, end::complete);
        return end;
    }

    static <T> T get(CompletableFuture<T> future) throws Exception {
        return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    static void release(Handle handle) throws IOException {
        Files.createFile(handle.work().resolve("go"));
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE).until(condition);
    }

    /** Waits for a script to write a pid, as a line, to a file in its folder. */
    static long pid(Handle handle, String name) throws IOException {
        Path file = handle.work().resolve(name);
        eventually(() -> Files.exists(file) && Files.readString(file).endsWith("\n"));
        return Long.parseLong(Files.readString(file).trim());
    }

    static boolean isRunning(long pid) {
        return state(pid) != 'Z' && state(pid) != 'X';
    }

    /** A process's state as a letter, read apart from the code under test; X if it is gone. */
    static char state(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
            return stat.charAt(stat.lastIndexOf(')') + 2);
        } catch (IOException gone) {
            return 'X';
        }
    }

    @Override
    protected void after() {
        try {
            for (Handle handle : handles) {
                adapter.stop(handle, Duration.ZERO);
            }
            adapter.deactivate();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            super.after();
        }
    }
}
