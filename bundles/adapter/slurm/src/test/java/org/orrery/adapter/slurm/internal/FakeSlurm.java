package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.rules.TemporaryFolder;

/**
 * A folder of commands that answer as Slurm's do, and really run the batch script. It is steered by
 * files: {@code down}, {@code hold} for a queue that does not move, {@code refusal}, {@code
 * private} for a site that hides its nodes, and {@code mute} for a job that is taken while its
 * answer is lost. Jobs are numbered from 1.
 */
final class FakeSlurm extends TemporaryFolder {
    private final List<SlurmAdapter> adapters = new ArrayList<>();

    @Override
    protected void before() throws Throwable {
        super.before();
        Path script = path("fake-slurm.bash");
        try (InputStream text = FakeSlurm.class.getResourceAsStream("fake-slurm.bash")) {
            Files.copy(text, script);
        }
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        for (String command : List.of("sbatch", "squeue", "scancel", "scontrol")) {
            Files.createSymbolicLink(path(command), script);
        }
        Files.createFile(path("calls"));
    }

    @Override
    protected void after() {
        try {
            for (SlurmAdapter adapter : adapters) {
                adapter.deactivate();
            }
            for (Path job : Haulage.entries(path("jobs"))) {
                if (Files.exists(job.resolve("group"))
                        && Files.readString(job.resolve("state"))
                                .matches("(?s)(RUNNING|COMPLETING).*")) {
                    signal("KILL", job);
                }
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        super.after();
    }

    /** Every other setting has its default. */
    static Settings settings(Map<String, Object> values) {
        return (Settings)
                Proxy.newProxyInstance(
                        Settings.class.getClassLoader(),
                        new Class<?>[] {Settings.class},
                        (proxy, method, none) ->
                                values.getOrDefault(method.getName(), method.getDefaultValue()));
    }

    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what).atMost(Duration.ofMinutes(2)).pollInSameThread().until(condition);
    }

    /** One that has surveyed this site. */
    SlurmAdapter adapter(Map<String, Object> more) {
        Map<String, Object> values =
                new HashMap<>(
                        Map.of(
                                "commands",
                                getRoot().toString(),
                                "folder",
                                shared().toString(),
                                "pollSeconds",
                                2.0));
        values.putAll(more);
        SlurmAdapter adapter = new SlurmAdapter();
        adapter.configure(settings(values));
        adapters.add(adapter);
        await(
                "the survey is over",
                () -> !String.valueOf(adapter.annex().closedBecause()).contains("is asking"));
        return adapter;
    }

    Path shared() {
        return path("it's 100% shared");
    }

    Path path(String name) {
        return getRoot().toPath().resolve(name);
    }

    void set(String file, String text) throws IOException {
        Haulage.write(path(file), text);
    }

    void clear(String file) throws IOException {
        Haulage.delete(path(file));
    }

    List<String> calls(String command) throws IOException {
        return Files.readAllLines(path("calls")).stream()
                .filter(line -> line.startsWith(command))
                .toList();
    }

    String state(int job) throws IOException {
        return Files.readString(path("jobs/" + job + "/state")).split("\\|", -1)[0];
    }

    /** Ends a running job as Slurm does, and has it listed in this state. */
    void end(int job, String state) throws IOException, InterruptedException {
        await("the job runs", () -> Files.exists(path("jobs/" + job + "/group")));
        set("jobs/" + job + "/ended", state);
        signal(state.equals("NODE_FAIL") ? "KILL" : "TERM", path("jobs/" + job));
    }

    /** Its group, and the script's children that have left that. */
    private static void signal(String signal, Path job) throws IOException, InterruptedException {
        new ProcessBuilder(
                        "bash",
                        "-c",
                        "kill -$0 -- -$1 $(</proc/$1/task/$1/children)",
                        signal,
                        Files.readString(job.resolve("group")).strip())
                .start()
                .waitFor();
    }
}
