package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

/** Someone with a folder of their own, who types commands there. Stops their cluster at the end. */
final class User extends TemporaryFolder {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Map<String, String> environment = new HashMap<>();
    private final List<Process> commands = new ArrayList<>();
    private Path home;

    // As the launcher does for its copy of the distribution, so that commands and nodes start
    // sooner.
    static {
        try {
            Process priming =
                    new ProcessBuilder(Checkout.DISTRIBUTION.resolve("bin/orrery-prime").toString())
                            .redirectErrorStream(true)
                            .start();
            String said = new String(priming.getInputStream().readAllBytes(), UTF_8);
            assertThat(priming.waitFor()).as(said).isZero();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    protected void before() throws Throwable {
        super.before();
        home = newFolder("Zoë's 100% own files").toPath().toRealPath();
        environment.put("HOME", home.toString());
        environment.put("TMPDIR", Files.createDirectory(path("tmp")).toString());
    }

    @Override
    protected void after() {
        try {
            for (Process command : commands) {
                command.destroy();
                command.waitFor();
            }
            if (Files.exists(cluster().resolve("cluster.json"))) {
                type("down");
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        super.after();
    }

    Path path(String name) {
        return home.resolve(name);
    }

    /** The one that commands use when none is named. */
    Path cluster() {
        return path(".orrery/cluster");
    }

    void export(String name, String value) {
        environment.put(name, value);
    }

    String write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        Files.writeString(path(name), text);
        return name;
    }

    String read(String name) throws IOException {
        return Files.readString(path(name));
    }

    /** Runs a command to its end. */
    Result type(String... words) throws IOException, InterruptedException {
        return start(words).finish();
    }

    /** Runs a command that starts no node, in this JVM, which is ten times quicker. */
    Result call(String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Caller caller =
                new Caller(
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8),
                        0,
                        Checkout.DISTRIBUTION,
                        home,
                        cluster());
        return new Result(
                new Commands(caller).execute(List.of(words)),
                out.toString(UTF_8),
                err.toString(UTF_8));
    }

    /** Runs a command that must succeed, with {@code --json}. */
    JsonNode json(String... words) throws IOException, InterruptedException {
        return type(Stream.concat(Stream.of(words), Stream.of("--json")).toArray(String[]::new))
                .expect(0)
                .json();
    }

    Started start(String... words) throws IOException {
        return launch(Checkout.DISTRIBUTION.resolve("bin/orrery").toString(), words);
    }

    /**
     * Runs a script in bash, where {@code orrery} is on the path. It stops at the first command
     * that fails.
     */
    Result shell(String script) throws IOException, InterruptedException {
        return launch(
                        "bash",
                        "-euo",
                        "pipefail",
                        "-c",
                        "PATH=$0:$PATH\n" + script,
                        Checkout.DISTRIBUTION.resolve("bin").toString())
                .finish();
    }

    private Started launch(String program, String... words) throws IOException {
        // A build that runs in the background has SIGINT ignored, which a terminal's commands do
        // not.
        List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT", program));
        command.addAll(List.of(words));
        File out = newFile();
        File err = newFile();
        ProcessBuilder builder =
                new ProcessBuilder(command)
                        .directory(home.toFile())
                        .redirectOutput(out)
                        .redirectError(err);
        builder.environment().keySet().removeIf(name -> name.startsWith("ORRERY_"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        commands.add(process);
        return new Started(process, out.toPath(), err.toPath());
    }

    /** Submits a job, given as the text of its file, and returns its id. */
    String submit(String yaml) throws IOException, InterruptedException {
        return json("submit", write("job.yaml", yaml)).get("id").asText();
    }

    JsonNode task(String job, String task) throws IOException, InterruptedException {
        return withId(json("job", job).get("tasks"), task);
    }

    JsonNode node(String id) throws IOException, InterruptedException {
        return withId(json("status").get("nodes"), id);
    }

    JsonNode mission(String name) throws IOException, InterruptedException {
        return json("mission", "list")
                .get("missions")
                .valueStream()
                .filter(each -> each.get("name").asText().equals(name))
                .findAny()
                .orElseThrow();
    }

    JsonNode application(String mission, String id) throws IOException, InterruptedException {
        return withId(mission(mission).get("applications"), id);
    }

    /** The finished files of a folder that may not be there yet. */
    List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(path(folder)))) {
            return files.filter(file -> !file.getFileName().toString().startsWith(".")).toList();
        }
    }

    /** Kills the JVMs of nodes, but not their tasks. */
    void kill(String... nodes) throws IOException, InterruptedException {
        for (String node : nodes) {
            signalNode("KILL", node);
        }
        for (String node : nodes) {
            Checkout.await(node + " is gone", () -> !isAlive(pid(node)));
        }
    }

    void signalNode(String signal, String node) throws IOException, InterruptedException {
        signal(signal, Long.parseLong(pid(node)));
    }

    private String pid(String node) throws IOException {
        return Files.readString(cluster().resolve("nodes/" + node + "/pid")).split(" ", 2)[0];
    }

    /** Waits for a task to write a line to a file, and returns that. */
    String awaitLine(String name) throws IOException {
        Checkout.await(
                name + " is written", () -> Files.exists(path(name)) && read(name).endsWith("\n"));
        return read(name).strip();
    }

    /** The command lines of the living processes that this user's commands have led to. */
    List<String> processes() {
        return ProcessHandle.allProcesses()
                .filter(
                        process ->
                                procFile(process.pid(), "environ").contains("HOME=" + home + "\0"))
                .map(process -> procFile(process.pid(), "cmdline").replace('\0', ' '))
                .toList();
    }

    static boolean isAlive(String pid) {
        // A zombie has no command line.
        return !procFile(Long.parseLong(pid), "cmdline").isEmpty();
    }

    static void signal(String signal, long pid) throws IOException, InterruptedException {
        assertThat(
                        new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + pid)
                                .start()
                                .waitFor())
                .isZero();
    }

    static JsonNode withId(JsonNode array, String id) {
        return array.valueStream()
                .filter(each -> each.get("id").asText().equals(id))
                .findAny()
                .orElseThrow();
    }

    static JsonNode parse(Path file) throws IOException {
        return JSON.readTree(file.toFile());
    }

    private static String procFile(long pid, String name) {
        try {
            return new String(
                    Files.readAllBytes(Path.of("/proc", Long.toString(pid), name)), UTF_8);
        } catch (IOException goneOrAnothers) {
            return "";
        }
    }

    record Started(Process process, Path out, Path err) {
        Result finish() throws IOException, InterruptedException {
            assertThat(process.waitFor(Checkout.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("ends; so far: %s", Files.readString(err))
                    .isTrue();
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        }
    }

    record Result(int status, String out, String err) {
        Result expect(int expected) {
            assertThat(status).as("the exit status of %s", this).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ");
            return this;
        }

        JsonNode json() throws IOException {
            return JSON.readTree(out);
        }
    }
}
