package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.adapter.process.internal.Attempts.ENDLESS;
import static org.orrery.adapter.process.internal.Attempts.HOLD;
import static org.orrery.adapter.process.internal.Attempts.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Handle;

public class LogTest {
    private static final int LIMIT_BYTES = 20_000;
    private static final String CUT = "[orrery: earlier output was cut]\n";

    @Rule public final Attempts attempts = new Attempts();

    @Before
    public void shortenLogs() {
        attempts.configure(LIMIT_BYTES, ENDLESS);
    }

    @Test
    public void evenHalfALineCanBeReadAtOnce() throws Exception {
        Handle handle = attempts.sh("printf 'o\\0'; printf e >&2\n" + HOLD);

        eventually(() -> log(handle.stdout()).equals("o\0"));
        eventually(() -> log(handle.stderr()).equals("e"));
    }

    @Test
    public void openingAStreamByNameLosesNothing() throws Exception {
        Handle handle =
                attempts.sh("echo 1; echo 2 >/dev/stdout; echo 3 >&2; echo 4 >/dev/stderr; echo 5");

        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(handle.stdout()).hasContent("1\n2\n5\n");
        assertThat(handle.stderr()).hasContent("3\n4\n");
    }

    @Test
    public void aLogWithinTheLimitIsWhole() throws Exception {
        Handle handle = attempts.sh("seq 4000");

        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(handle.stdout()).hasContent(numbers(4000));
    }

    @Test
    public void aLongLogKeepsItsTailUnderAMark() throws Exception {
        Handle handle = attempts.sh("seq 20000; seq 20000 >&2");

        assertThat(attempts.end(handle)).hasValue(0);
        for (Path log : List.of(handle.stdout(), handle.stderr())) {
            String text = Files.readString(log);
            assertThat(text).startsWith(CUT).hasSizeBetween(LIMIT_BYTES / 2, LIMIT_BYTES);
            assertThat(numbers(20000)).endsWith(text.substring(CUT.length()));
        }
    }

    @Test
    public void aFloodStaysBoundedWithNobodyWatching() throws Exception {
        Handle handle = attempts.start(Map.of(), "yes");
        attempts.adapter.deactivate();

        eventually(
                () -> {
                    String text = log(handle.stdout());
                    assertThat(text).hasSizeLessThanOrEqualTo(LIMIT_BYTES);
                    return text.startsWith(CUT);
                });
        attempts.adapter.stop(handle, ENDLESS);

        assertThat(Files.size(handle.stdout())).isLessThanOrEqualTo(LIMIT_BYTES);
        assertThat(handle.folder()).isDirectoryNotContaining("glob:**.cut");
    }

    @Test
    public void aLogThatCannotBeWrittenDoesNotHarmTheProgram() throws Exception {
        attempts.configure(8 << 20, ENDLESS);
        Handle handle = attempts.sh("mkdir ../stdout; seq 100000");

        assertThat(attempts.end(handle)).hasValue(0);
    }

    private static String log(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file) : "";
    }

    private static String numbers(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> number + "\n")
                .collect(Collectors.joining());
    }
}
