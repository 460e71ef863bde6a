package org.orrery.formats.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.formats.files.kinds.TraceFile;

public class TraceFileTest {
    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void aTraceReadsTheSameHoweverItWasSaved() throws Exception {
        for (String text :
                List.of(
                        "a,1,300,12.5,50,100\nb,1,10,0,25\n",
                        "\uFEFFa,1,300,12.5,50,100\r\nb,1,10,0,25",
                        "host,segment,period_seconds,1,2,3\na,1,300,12.5,50,100\nb,1,10,0,25,\n",
                        "Loads of May\n\na, 1, 300, 12.5, 50, 100\n,,,\n# idle\nb,1,10,0,25\n",
                        "\"a, \"\"big\"\"\",\"1\",\"300\",\"12.5\",50,1e2\nb,1,10,0%,25 %\n",
                        "a;1;300;12,5;50;100\nb;1;10;0;25;\n",
                        "a\t1\t300\t12.5\t50\t100\nb\t1\t10\t0\t25\n")) {
            List<Series> series = TraceFile.read(workspace.write("trace.csv", text)).series();
            assertThat(series)
                    .as(text)
                    .extracting(Series::periodSeconds)
                    .containsExactly(300.0, 10.0);
            assertThat(series.get(0).utilisation()).as(text).containsExactly(0.125, 0.5, 1);
            assertThat(series.get(1).utilisation()).as(text).containsExactly(0, 0.25);
        }
    }

    @Test
    public void aValueThatIsNoPercentageIsRefusedWhereItStands() throws IOException {
        for (String value : List.of("NaN", "Infinity", "-1", "100.1", "0x1p3", "5d", "n/a")) {
            assertThat(refusal("a,1,300,1,2\nb,1,300,1," + value + ",2\n"))
                    .isEqualTo(
                            "2:11: a value must be a percentage from 0 to 100, not '"
                                    + value
                                    + "'");
        }
    }

    @Test
    public void aGapIsNotClosedSilently() throws IOException {
        assertThat(refusal("a,1,300,1,,2\n")).startsWith("1:11: a value is missing");
    }

    @Test
    public void aRowOfSumsIsNotTakenForAHost() throws Exception {
        String hosts = "a,1,300,1,2\nb,1,300,3,4\n";
        assertThat(refusal(hosts + "Total,2,600,4,6\n")).startsWith("3:1: this row adds up");
        Path withHost = workspace.write("trace.csv", hosts + "total,1,300,4,6\n");
        assertThat(TraceFile.read(withHost).series()).hasSize(3);
    }

    @Test
    public void aFaultyFirstSeriesIsNotTakenForAHeading() throws IOException {
        assertThat(refusal("a,1,5min,1,2\nb,1,300,1,2\n"))
                .startsWith("1:5: the period must be a number of seconds above 0, not '5min'");
        assertThat(refusal("a,1,0,1,2\n")).startsWith("1:5: the period must be");
    }

    @Test
    public void whatIsNoTraceIsToldWhatOneLooksLike() throws IOException {
        assertThat(refusal("")).startsWith("1:1: the file holds no series");
        assertThat(refusal("time,cpu\n0,12\n")).startsWith("2:1: a series is one line of host,");
        assertThat(refusal("a,1,300,5\n")).startsWith("1:1: this series is too short");
        assertThat(refusal("a,\"1,300,5,6\n")).isEqualTo("1:3: this cell's quote is never closed");
    }

    @Test
    public void anotherEncodingIsNamedAsTheCause() throws IOException {
        assertThat(refusal(Files.writeString(workspace.path("trace.csv"), "a,1,300,1,2\n", UTF_16)))
                .isEqualTo("1:1: this is not UTF-8 text; save the file as UTF-8");
    }

    private String refusal(String text) throws IOException {
        return refusal(workspace.write("trace.csv", text));
    }

    private static String refusal(Path file) {
        String message = assertThrows(BadInput.class, () -> TraceFile.read(file)).getMessage();
        assertThat(message).startsWith(file + ":");
        return message.substring(file.toString().length() + 1);
    }
}
