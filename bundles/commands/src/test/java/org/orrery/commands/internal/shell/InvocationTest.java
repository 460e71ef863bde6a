package org.orrery.commands.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import org.orrery.commands.caller.Caller;

public class InvocationTest {
    @Test
    public void anErrorIsADocumentOnlyIfThereHasBeenNoAnswer() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream err = new PrintStream(new ByteArrayOutputStream(), true, UTF_8);
        Invocation orrery =
                new Invocation(
                        new Caller(
                                new PrintStream(out, true, UTF_8),
                                err,
                                0,
                                Path.of(""),
                                Path.of(""),
                                null),
                        false) {};
        orrery.assumeJson();

        orrery.report(1, "early");
        assertThat(out.toString(UTF_8)).isEqualTo("{\"error\":\"early\"}\n");
        out.reset();

        orrery.answer(List.of(1), () -> "");
        orrery.report(130, "interrupted");
        assertThat(out.toString(UTF_8)).isEqualToIgnoringWhitespace("[1]");
    }
}
