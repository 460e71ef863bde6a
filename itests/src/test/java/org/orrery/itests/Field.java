package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;

/**
 * Six machines on {@code itests/testbed}, each with an ordinary user who has the release archive.
 */
final class Field extends TemporaryFolder {
    static final int LAPTOP = 6;

    private static final String NOBODY = "65534";
    private static final Path TESTBED = Checkout.ROOT.resolve("itests/testbed");

    private final String bed = "it" + ProcessHandle.current().pid();

    @Override
    protected void before() throws Throwable {
        super.before();
        Checkout.require(
                start(List.of(TESTBED.toString(), "check")).finish().status() == 0,
                "root, and what itests/testbed needs");
        Files.setPosixFilePermissions(
                getRoot().toPath(), PosixFilePermissions.fromString("rwxr-xr-x"));
        bed("up", Integer.toString(LAPTOP));
        try (DirectoryStream<Path> archives =
                Files.newDirectoryStream(
                        Checkout.ROOT.resolve("release/target"), "orrery-*.tar.gz")) {
            Path archive = archives.iterator().next();
            for (int host = 1; host <= LAPTOP; host++) {
                Files.copy(
                        archive, Files.createDirectory(home(host)).resolve(archive.getFileName()));
                Files.setAttribute(home(host), "unix:uid", Integer.parseInt(NOBODY));
                launch(host, step("On every machine")).finish().expect(0);
            }
        }
    }

    @Override
    protected void after() {
        try {
            bed("down");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        super.after();
    }

    /** The commands in the block of the deployment page that starts with this comment. */
    static String step(String comment) throws IOException {
        String page = Files.readString(Checkout.ROOT.resolve("docs/deployment.md"));
        int start = page.indexOf("```sh\n# " + comment + "\n");
        assertThat(start).as(comment).isPositive();
        return page.substring(start + "```sh\n".length(), page.indexOf("\n```", start));
    }

    Path home(int host) {
        return getRoot().toPath().resolve("box " + host);
    }

    /** Runs a command of the test bed's, and returns what it prints. */
    String bed(String... words) throws IOException, InterruptedException {
        return start(Stream.concat(Stream.of(TESTBED.toString()), Stream.of(words)).toList())
                .finish()
                .expect(0)
                .out();
    }

    /** Runs commands that must succeed, in a shell that has done the page's first step. */
    String on(int host, String script) throws IOException, InterruptedException {
        return begin(host, script).finish().expect(0).out();
    }

    User.Started begin(int host, String script) throws IOException {
        return launch(
                host,
                step("On every machine")
                                .lines()
                                .filter(line -> line.startsWith("export "))
                                .findAny()
                                .orElseThrow()
                        + "\n"
                        + script);
    }

    void asRoot(int host, String script) throws IOException, InterruptedException {
        bed("on", Integer.toString(host), "sh", "-ec", script);
    }

    JsonNode json(int host, String command) throws IOException, InterruptedException {
        return begin(host, "orrery " + command + " --json").finish().expect(0).json();
    }

    /** Carries an invitation from the laptop. */
    void carry(String name, int host) throws IOException {
        Files.move(home(LAPTOP).resolve(name + ".invite"), home(host).resolve(name + ".invite"));
    }

    /** Writes a job file on a machine, submits it there and returns its id. */
    String submit(int host, String yaml) throws IOException, InterruptedException {
        Files.writeString(home(host).resolve("job.yaml"), yaml);
        return json(host, "submit job.yaml").get("id").asText();
    }

    long bytesReceived(int host) throws IOException, InterruptedException {
        return Long.parseLong(bed("bytes", Integer.toString(host)).strip().split(" ", -1)[1]);
    }

    /**
     * Waits until the laptop finds one mapper that has seated this many nodes, and knows no other.
     */
    JsonNode awaitNodes(int count) throws IOException, InterruptedException {
        Checkout.await(
                count + " nodes are up",
                () -> {
                    JsonNode nodes =
                            begin(LAPTOP, "orrery status --json").finish().json().path("nodes");
                    return nodes.size() == count
                            && nodes.valueStream().allMatch(node -> node.get("joined").asBoolean());
                });
        return json(LAPTOP, "status");
    }

    private User.Started launch(int host, String script) throws IOException {
        return start(
                List.of(
                        TESTBED.toString(),
                        "on",
                        Integer.toString(host),
                        "setpriv",
                        "--reuid",
                        NOBODY,
                        "--regid",
                        NOBODY,
                        "--clear-groups",
                        "env",
                        "-i",
                        "-C",
                        home(host).toString(),
                        "HOME=" + home(host),
                        "PATH="
                                + Path.of(System.getProperty("java.home"), "bin")
                                + ":/usr/bin:/bin",
                        "sh",
                        "-ec",
                        script));
    }

    private User.Started start(List<String> command) throws IOException {
        File out = newFile();
        File err = newFile();
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(out).redirectError(err);
        builder.environment().put("TESTBED", bed);
        Process process = builder.start();
        process.getOutputStream().close();
        return new User.Started(process, out.toPath(), err.toPath());
    }
}
