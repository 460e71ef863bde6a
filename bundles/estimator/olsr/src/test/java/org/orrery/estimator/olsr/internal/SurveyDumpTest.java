package org.orrery.estimator.olsr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.Test;

public class SurveyDumpTest {
    private static final String DUMP = Samples.survey(5_000_000_000L, 400);
    private static final Survey IN_USE = new Survey("2437 MHz", 5_000_000_000L, 400);

    @Test
    public void theChannelInUseIsTaken() throws IOException {
        assertThat(read(DUMP)).isEqualTo(IN_USE);
        assertThat(read(DUMP.replace("\t", "  ").replace("\n", "\r\n"))).isEqualTo(IN_USE);
        assertThat(read(without(DUMP, "Survey"))).isEqualTo(IN_USE);
    }

    @Test
    public void theOnlyChannelWithCountersNeedsNoMark() throws IOException {
        String rest = DUMP.substring(DUMP.indexOf("\tfrequency:\t\t\t2437"));

        assertThat(read(rest.replace(" [in use]", ""))).isEqualTo(IN_USE);
    }

    @Test
    public void trafficStandsInForAMissingBusyTime() throws IOException {
        assertThat(read(without(DUMP, "channel busy")).busyMillis()).isEqualTo(30 + 12);
    }

    @Test
    public void aFaultIsNamedWithItsLine() {
        assertRefused("", "no channel has a 'channel active time'");
        assertRefused(DUMP.replace(" [in use]", ""), "lines 2 and 6: exactly one channel");
        assertRefused(DUMP + DUMP, "lines 6 and 20: exactly one channel");
        assertRefused(
                without(DUMP, "channel active"),
                "line 5: the channel in use has no 'channel active time'");
        assertRefused(
                without(without(DUMP, "channel busy"), "channel receive"),
                "line 5: the channel in use has no 'channel busy time'");
        assertRefused(DUMP.replace("400 ms", "40"), "line 9: the channel busy time is '40', not");
        assertRefused(DUMP.replace("receive", "busy"), "line 11: a second channel busy time");
    }

    private static String without(String dump, String linesThatBegin) {
        return dump.replaceAll("(?m)^\t?" + linesThatBegin + ".*\n", "");
    }

    private static Survey read(String dump) throws IOException {
        return SurveyDump.read(dump.getBytes(UTF_8));
    }

    private static void assertRefused(String dump, String message) {
        assertThatIOException().isThrownBy(() -> read(dump)).withMessageStartingWith(message);
    }
}
