package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.Assume;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

/** Where things are, and what a test may need of the machine. */
final class Checkout {
    static final Path ROOT = Path.of(System.getProperty("orrery.checkout"));
    static final Path DISTRIBUTION = ROOT.resolve("karaf-assembly/target/assembly");

    /** Far more than anything takes, even on a busy machine. No test measures time. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private Checkout() {}

    static Path shared(String path) {
        Path found = Path.of(System.getProperty("orrery.shared"), path);
        require(Files.exists(found), "the reference data in " + found);
        return found;
    }

    static Path program(String name) {
        Optional<Path> found =
                Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .findFirst();
        require(found.isPresent(), name + " on the PATH");
        return found.get();
    }

    static Path libfaketime() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
            Optional<Path> library =
                    folders.map(folder -> folder.resolve("faketime/libfaketimeMT.so.1"))
                            .filter(Files::exists)
                            .findAny();
            require(library.isPresent(), "libfaketime");
            return library.get();
        }
    }

    /** Skips a test whose prerequisite is missing, except in CI, where that is a failure. */
    static void require(boolean present, String what) {
        if (Boolean.getBoolean("orrery.ci")) {
            assertThat(present).as("CI needs %s", what).isTrue();
        } else if (!present) {
            System.out.println("Skipping a test that needs " + what);
        }
        Assume.assumeTrue("needs " + what, present);
    }

    /** Runs a command that needs no cluster in this JVM, and returns its JSON. It must succeed. */
    static JsonNode answer(String... words) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Caller caller =
                new Caller(
                        new PrintStream(out, true, UTF_8),
                        System.err,
                        0,
                        DISTRIBUTION,
                        Path.of(""),
                        null);
        return new User.Result(
                        new Commands(caller).execute(List.of(words)), out.toString(UTF_8), "")
                .expect(0)
                .json();
    }

    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what).atMost(PATIENCE).pollInSameThread().until(condition);
    }
}
