package org.orrery.node.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.protocol.history.SchedulerChoice;
import org.orrery.protocol.history.Unknown;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.store.Journal;
import org.orrery.store.NodeFolder;

public class ScribeTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private NodeFolder journalled(String... entries) throws IOException {
        NodeFolder folder = new NodeFolder(temporary.getRoot().toPath());
        try (Journal journal = folder.openJournal(entry -> {}).journal()) {
            journal.append(
                    out -> {
                        for (String entry : entries) {
                            out.take(entry.getBytes(UTF_8));
                        }
                    });
        }
        return folder;
    }

    @Test
    public void newFieldsAndKindsArePassedOver() throws IOException {
        NodeFolder folder =
                journalled(
                        "{\"omen\":{\"of\":1}}",
                        "{\"scheduler\":{\"name\":\"heft\",\"version\":2,\"by\":[]}}");

        try (Scribe scribe = new Scribe(folder, ticket -> {})) {
            assertThat(scribe.takeRecovered())
                    .containsExactly(new Unknown(), new SchedulerChoice("heft", 2));
        }
    }

    @Test
    public void aSoundEntryThatMakesNoSenseIsRefusedAndKept() throws IOException {
        NodeFolder folder = journalled("{\"holding\":{\"state\":\"lent\"}}");
        Path file = folder.journal();
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(() -> new Scribe(folder, ticket -> {}))
                .isInstanceOf(UnknownFormat.class)
                .hasMessageContainingAll(file.toString(), "lent");
        assertThat(file).hasBinaryContent(before);
    }
}
