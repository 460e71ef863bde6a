package org.orrery.store.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Digest;

public class ManifestTest {
    private static final Digest BLOB = new Digest("2a".repeat(32));

    @Test
    public void theFormatIsFixedBecauseDigestsDependOnIt() throws IOException {
        List<Entry> entries =
                List.of(new Entry.Folder("a"), new Entry.File("a/é", true, 258, BLOB));
        String manifest = "orrery-tree 1\nd\0\1ax\0\4a/\303\251\0\0\0\0\0\0\1\2" + "*".repeat(32);

        assertThat(write(entries)).isEqualTo(manifest);
        assertThat(read(manifest)).isEqualTo(entries);
    }

    @Test
    public void noPathLeadsOutside() throws IOException {
        for (String path : List.of("..", "../a", "/a", "a/../../b", ".", "", "a/", "a\0")) {
            assertInvalid(write(List.of(file(path))), "not a path inside the tree");
        }
    }

    @Test
    public void aTreeHasOneSpelling() throws IOException {
        assertInvalid(write(List.of(file("b"), file("a"))), "out of order");
        assertInvalid(write(List.of(file("a"), new Entry.Folder("a"))), "repeated");
        assertInvalid(write(List.of(file("a/b"))), "not in a folder");
        assertInvalid(write(List.of(file("a"), file("a/b"))), "not in a folder");
    }

    @Test
    public void otherBytesAreRefused() throws IOException {
        assertInvalid("", "format");
        assertInvalid("orrery-tree 2\n", "format");
        assertInvalid("orrery-tree 1\nd\0\2a", "ends in the middle");
        assertInvalid("orrery-tree 1\nd\0\1\377", "not UTF-8");
        assertInvalid("orrery-tree 1\nl\0\1a", "neither a file nor a folder");
        assertInvalid(write(List.of(new Entry.File("a", false, -1, BLOB))), "negative size");
    }

    @Test
    public void aTreeIsLimitedWhenItIsWrittenAndWhenItIsRead() {
        assertTooLarge(TreeLimits.MAX_ENTRIES + 1, 6, "more than 250,000 files and folders");
        assertTooLarge(8_400, 4_000, "over the limit of 32 MiB");
        assertTooLarge(1, 4_097, "longer than 4096 bytes");
    }

    @Test
    public void sizesCannotWrapRound() throws IOException {
        assertInvalid(
                write(List.of(new Entry.File("a", false, Long.MAX_VALUE, BLOB), file("b"))),
                "add up");
    }

    private static void assertTooLarge(int folders, int nameLength, String cause) {
        List<Entry> entries = new ArrayList<>();
        StringBuilder manifest = new StringBuilder("orrery-tree 1\n");
        for (int number = 0; number < folders; number++) {
            String name = (100_000 + number) + "x".repeat(nameLength - 6);
            entries.add(new Entry.Folder(name));
            manifest.append('d')
                    .append((char) (nameLength >> 8))
                    .append((char) (nameLength & 0xff))
                    .append(name);
        }
        assertThatIOException().isThrownBy(() -> write(entries)).withMessageContaining(cause);
        assertInvalid(manifest.toString(), cause);
    }

    private static Entry file(String path) {
        return new Entry.File(path, false, 1, BLOB);
    }

    private static void assertInvalid(String manifest, String cause) {
        assertThatIOException().isThrownBy(() -> read(manifest)).withMessageContaining(cause);
    }

    private static String write(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ManifestWriter writer = new ManifestWriter(bytes)) {
            for (Entry entry : entries) {
                writer.add(entry);
            }
        }
        return bytes.toString(ISO_8859_1);
    }

    private static List<Entry> read(String manifest) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (ManifestReader reader =
                new ManifestReader(new ByteArrayInputStream(manifest.getBytes(ISO_8859_1)))) {
            for (Entry entry = reader.next(); entry != null; entry = reader.next()) {
                entries.add(entry);
            }
        }
        return entries;
    }
}
