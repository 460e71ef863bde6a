package org.orrery.commands.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.base.Release;

public class OrreryTest {
    @Rule public final TemporaryFolder home = new TemporaryFolder();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private Caller caller() {
        Path folder = home.getRoot().toPath();
        return new Caller(
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                0,
                folder,
                folder,
                folder.resolve("cluster"));
    }

    @Test
    public void theVersionIsALineOrADocument() {
        assertThat(new Commands(caller()).execute(List.of("--version"))).isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("orrery " + Release.version() + "\n");
        out.reset();

        assertThat(new Commands(caller()).execute(List.of("--version", "--json"))).isZero();
        assertThat(out.toString(UTF_8))
                .isEqualToIgnoringWhitespace("{\"version\": \"" + Release.version() + "\"}");
    }

    @Test
    public void aConsoleHandsOverWhatANodeCannotDo() throws Exception {
        Files.writeString(
                        home.newFolder("bin").toPath().resolve("orrery"),
                        """
            #!/bin/sh
            printf '[%s]' "$@" "$ORRERY_CLUSTER" "$(ls)"
            echo note >&2
            exit 2
            """)
                .toFile()
                .setExecutable(true);
        Commands console = Commands.inNode(caller());

        for (List<String> words :
                List.of(
                        List.of("sign", "a b.jar"),
                        List.of("revoke", "n2"),
                        List.of("up", "--json"))) {
            out.reset();
            err.reset();
            assertThat(console.aboutCluster()).containsKey(words.get(0));
            assertThat(console.execute(words)).isEqualTo(2);
            assertThat(out.toString(UTF_8))
                    .isEqualTo(
                            "[%s][%s][%s][bin]"
                                    .formatted(words.get(0), words.get(1), caller().cluster()));
            assertThat(err.toString(UTF_8)).isEqualTo("note\n");
        }
    }

    @Test
    public void downGivesAStatusWithNoMapper() throws Exception {
        Files.writeString(
                home.newFolder("cluster").toPath().resolve("cluster.json"),
                "{\"format\": 1, \"nodes\": []}");

        assertThat(new Commands(caller()).execute(List.of("down", "--json"))).isZero();
        assertThat(out.toString(UTF_8))
                .isEqualToIgnoringWhitespace(
                        "{\"mapper\": null, \"scheduler\": null, \"nodes\": []}");
    }
}
