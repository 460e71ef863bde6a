package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ScorecardTest {
    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void countsOverlapsWithBothEndsIncluded() throws IOException {
        assertThat(score("start,end\n20,21\n12,12\n30,39\n"))
                .isEqualTo(new Scorecard(2, 1, 3, 1, 100, 13));
    }

    @Test
    public void oneWideAlarmShowsInTheShareOfRows() throws IOException {
        assertThat(score("start,end\n0,99\n").summary())
                .isEqualTo(
                        "windows found: 2 of 2; false alarms: 0 of 1; rows flagged: 100 of 100 (100.0%)");
    }

    @Test
    public void noAlarmsFindNothing() throws IOException {
        assertThat(score("start,end\n")).isEqualTo(new Scorecard(2, 0, 0, 0, 100, 0));
    }

    private Scorecard score(String alarms) throws IOException {
        String series =
                IntStream.range(0, 100).mapToObj(row -> row + ",1\n").collect(Collectors.joining());
        return Scorecard.of(
                file("anomalies.csv", alarms),
                file("windows.csv", "file,start,end\na.csv,10,20\nb.csv,30,39\na.csv,40,50\n"),
                file("a.csv", series));
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.newFile(name).toPath(), text);
    }
}
