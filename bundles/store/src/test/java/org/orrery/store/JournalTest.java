package org.orrery.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class JournalTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path file() {
        return temporary.getRoot().toPath().resolve("journal");
    }

    private void append(String... entries) throws IOException {
        try (Journal journal = Journal.open(file(), entry -> {}).journal()) {
            journal.append(of(entries));
        }
    }

    private List<String> read() throws IOException {
        List<String> entries = new ArrayList<>();
        Journal.open(file(), entry -> entries.add(new String(entry, UTF_8))).journal().close();
        return entries;
    }

    private static Journal.Entries of(String... entries) {
        return out -> {
            for (String entry : entries) {
                out.take(entry.getBytes(UTF_8));
            }
        };
    }

    @Test
    public void aCutAtAnyByteLosesOnlyWhatFollowsIt() throws IOException {
        List<String> entries = List.of("one", "zwölf\u0085", "three");
        append(entries.toArray(String[]::new));
        byte[] whole = Files.readAllBytes(file());

        for (int length = 0; length <= whole.length; length++) {
            Files.write(file(), Arrays.copyOf(whole, length));
            long lines = IntStream.range(0, length).filter(at -> whole[at] == '\n').count();
            append("next");

            assertThat(read())
                    .containsExactlyElementsOf(
                            Stream.concat(
                                            entries.stream().limit(Math.max(0, lines - 1)),
                                            Stream.of("next"))
                                    .toList());
        }
    }

    @Test
    public void aDamagedByteCostsAtMostTheLinesThatItTouches() throws IOException {
        append("one", "two", "three", "four");
        byte[] whole = Files.readAllBytes(file());

        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] = 0;
            Files.write(file(), damaged);

            assertThat(read())
                    .isSubsetOf("one", "two", "three", "four")
                    .hasSizeGreaterThanOrEqualTo(2);
            assertThat(file().resolveSibling("journal.damaged")).hasBinaryContent(damaged);
        }
    }

    @Test
    public void appendingGoesOnAfterAReplacement() throws IOException {
        append("old");
        try (Journal journal = Journal.open(file(), entry -> {}).journal()) {
            journal.replace(of("new"));
            journal.append(of("newer"));
        }

        assertThat(read()).containsExactly("new", "newer");
    }

    @Test
    public void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(file(), "orrery-journal 2\nsomething");

        assertThatThrownBy(this::read)
                .hasMessageContainingAll(file().toString(), "orrery-journal 2");
        assertThat(file()).hasContent("orrery-journal 2\nsomething");
    }
}
