package org.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.protocol.model.UnknownFormat;

public class NodeFolderTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    @Test
    public void aLaterFormatOfAnyPartIsRefusedBeforeAnythingIsTouched() throws IOException {
        for (Map.Entry<String, String> mark :
                Map.of(
                                "format",
                                "orrery-state 2",
                                "journal",
                                "orrery-journal 2",
                                "store/format",
                                "orrery-store 2")
                        .entrySet()) {
            Path root = temporary.newFolder().toPath();
            Path file = root.resolve(mark.getKey());
            Files.createDirectories(file.getParent());
            Files.writeString(file, mark.getValue() + "\n");

            assertThatThrownBy(new NodeFolder(root)::claim)
                    .isInstanceOf(UnknownFormat.class)
                    .hasMessageContainingAll(root.toString(), mark.getValue(), "later version");
            assertThat(filesIn(root)).containsExactly(file);
            assertThat(file).hasContent(mark.getValue());
        }
    }

    @Test
    public void aNewOneIsMarkedAndCanBeClaimedAgain() throws IOException {
        Path root = temporary.getRoot().toPath().resolve("state");

        new NodeFolder(root).claim();
        new NodeFolder(root).claim();

        assertThat(root.resolve("format")).hasContent("orrery-state 1");
    }

    @Test
    public void theAttemptsOfALaterVersionAreNotEnded() throws IOException {
        NodeFolder folder = new NodeFolder(temporary.getRoot().toPath());
        Path work = Files.createDirectories(folder.attempt("job", "a").work());
        Files.writeString(temporary.getRoot().toPath().resolve("format"), "orrery-state 2\n");

        assertThatThrownBy(() -> Leftovers.end(folder, null, null, Duration.ZERO, attempt -> false))
                .isInstanceOf(UnknownFormat.class);
        assertThat(work).isDirectory();
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
