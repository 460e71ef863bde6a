package org.orrery.commands.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import org.junit.Test;

public class LogTailTest {
    private static final String MARK = "[cut]\n";

    private String log = "";
    private final LogTail tail =
            new LogTail(
                    offset -> log.substring((int) Math.min(offset, log.length())).getBytes(UTF_8));

    private String next() throws IOException {
        return new String(tail.next(), UTF_8);
    }

    @Test
    public void eachByteComesOnceHoweverTheLogGrowsAndIsCut() throws IOException {
        Random random = new Random(1);
        StringBuilder written = new StringBuilder();
        StringBuilder read = new StringBuilder();
        for (int round = 0; round < 300; round++) {
            int known = written.length();
            for (int line = random.nextInt(200); line > 0; line--) {
                written.append("at ").append(written.length()).append('\n');
            }
            log += written.substring(known);
            if (log.length() > 10_000) {
                log = MARK + log.substring(log.length() - 5_000);
            }
            read.append(next());
        }
        assertThat(read.toString()).isEqualTo(written.toString());
    }

    @Test
    public void whatWasCutBeforeItWasReadShowsAsTheMark() throws IOException {
        log = "first\n";
        next();

        log = MARK + "much later\n";

        assertThat(next()).isEqualTo(log);
        assertThat(next()).isEmpty();
    }
}
