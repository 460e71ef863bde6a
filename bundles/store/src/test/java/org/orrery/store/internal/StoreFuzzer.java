package org.orrery.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.store.Journal;

/**
 * A manifest that is read has one spelling, so that a tree has one digest. A journal gives the same
 * entries again once it has been mended.
 */
public final class StoreFuzzer {
    private StoreFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Files.write(
                Path.of("corpus/tree"),
                manifest(
                        List.of(
                                new Entry.Folder("a"),
                                new Entry.File("a/é", true, 3, Digest.NONE),
                                new Entry.File("b", false, 0, Digest.NONE))));
        try (Journal journal = Journal.open(Path.of("corpus/journal"), entry -> {}).journal()) {
            journal.append(out -> out.take("{}".getBytes(UTF_8)));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (new String(input, UTF_8).startsWith("orrery-j")) {
            readAsJournal(input);
            return;
        }
        List<Entry> entries = new ArrayList<>();
        try (ManifestReader reader = new ManifestReader(new ByteArrayInputStream(input))) {
            for (Entry entry = reader.next(); entry != null; entry = reader.next()) {
                entries.add(entry);
            }
        } catch (IOException refused) {
            return;
        }
        assertThat(manifest(entries)).isEqualTo(input);
        assertThat(entries)
                .allMatch(entry -> Path.of("root", entry.path()).normalize().startsWith("root"));
    }

    private static void readAsJournal(byte[] input) throws IOException {
        Path file = Files.write(Path.of("journal").toAbsolutePath(), input);
        List<byte[]> first = new ArrayList<>();
        List<byte[]> second = new ArrayList<>();
        try {
            Journal.open(file, first::add).journal().close();
        } catch (UnknownFormat later) {
            assertThat(file).hasBinaryContent(input);
            return;
        }
        Journal.Opened again = Journal.open(file, second::add);
        again.journal().close();
        assertThat(again.damagedLines()).isZero();
        assertThat(second).containsExactlyElementsOf(first);
    }

    private static byte[] manifest(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ManifestWriter writer = new ManifestWriter(bytes)) {
            for (Entry entry : entries) {
                writer.add(entry);
            }
            writer.finish();
        }
        return bytes.toByteArray();
    }
}
