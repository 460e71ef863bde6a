package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SeriesTest {
    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void readsATableHoweverItWasSaved() throws IOException {
        for (String text :
                List.of(
                        "timestamp,value\n2024-01-31 00:00:00,1.5\n2024-01-31 13:05:00,-2\n",
                        "\uFEFF\"Timestamp\",\"VALUE\"\r\n2024-01-31,1.5\r\n2024-01-31T13:05,-2",
                        "\uFEFF2024-01-31,15e-1\r2024-01-31 13:05:00.000,-2\r",
                        "sep=;\ntimestamp;value\n31.01.2024 00:00;1,5\n;\n31.01.2024 13:05;-2;\n",
                        "when\tload\n31 Jan 2024\t1.5\n \n2024/01/31 13:05\t-2\n",
                        "Pump 7\n\nvalue, note, time\n1.5,\"a;\nb\", 31/01/2024\n-2,,31/01/2024 13:05\n",
                        "1.5,1/31/2024 12:00 AM\n-2,1/31/2024 1:05:00 PM\n",
                        ",timestamp,value\n0,2024-01-31 13:05,-2\n1,2024-01-31 00:00,1.5\n")) {
            assertThat(read(text).readings())
                    .as(text)
                    .containsExactly(
                            new Reading(new Time(1706659200, "2024-01-31 00:00:00"), 1.5),
                            new Reading(new Time(1706706300, "2024-01-31 13:05:00"), -2));
        }
    }

    @Test
    public void leavesOutMissingValuesAndCountsThem() throws IOException {
        Series series = read("timestamp,value\n1,\n2,NaN\n3,7\n4,#N/A\n5\n6,null\n");
        assertThat(series.values()).containsExactly(7);
        assertThat(series.missingRows()).isEqualTo(5);
    }

    @Test
    public void ordersByOffsetsAndKeepsThem() throws IOException {
        assertThat(read("2024-01-01T09:00:00.25Z,1\n2024-01-01T10:00+02:00,2\n").readings())
                .extracting(reading -> reading.time().text())
                .containsExactly("2024-01-01 10:00:00+02:00", "2024-01-01 09:00:00.25Z");
    }

    @Test
    public void oneRowSettlesTheDayOrderAndDecimalMarkOfAll() throws IOException {
        assertThat(read("01/02/2024;1,234\n13/02/2024;0,5\n").readings().get(0))
                .isEqualTo(new Reading(new Time(1706745600, "2024-02-01 00:00:00"), 1.234));
    }

    @Test
    public void keepsTheRecordedOrderWhenTheClockIsPutBack() throws IOException {
        String text =
                IntStream.range(0, 200)
                        .mapToObj(row -> (300 * row - (row < 100 ? 0 : 3600)) + "," + row + "\n")
                        .collect(Collectors.joining());
        assertThat(read(text).values()).hasSize(200).isSorted();
    }

    @Test
    public void refusesWithLineAndCause() {
        assertRefused("\n", "1: the file is empty");
        assertRefused("t\0i\0m\0e\0", "1: not UTF-8");
        assertRefused("value\n1\n", "1: expected two columns");
        assertRefused("time,a,b\n1,2,3\n", "1: expected two columns");
        assertRefused(
                "time,value,value\n1,2,3\n", "1: the header needs exactly one column named value");
        assertRefused("time,value\n\n1,2\n2,\"3\n3,4\n", "4: a quoted cell is not closed");
        assertRefused("time,value\n1,12,5\n", "2: 3 cells in a table of 2 columns");
        assertRefused(
                "time,value,note\r\n1,2,\"a\r\nb\"\r\n\r\n2,5d\r\n", "5: \"5d\" is not a number");
        assertRefused("1,2\n2,Infinity\n", "2: \"Infinity\" is not a number");
        assertRefused("1,2\n2,1e999\n", "2: \"1e999\" is beyond the limit");
        assertRefused("1;1,234\n", "1: \"1,234\" may hold a decimal mark or a thousands separator");
        assertRefused("1;1,5\n2;1.234\n", "2: \"1.234\" may hold a decimal mark");
        assertRefused("1;987\n2;1.234\n", "2: \"1.234\" may hold a decimal mark");
        assertRefused("01/02/2024,1\n", "1: \"01/02/2024\" may have the day or the month first");
        assertRefused("2024-02-30,1\n", "1: \"2024-02-30\" is not a timestamp");
        assertRefused("2024-02-01,1\nTotal,1\n", "2: \"Total\" is not a timestamp");
    }

    @Test
    public void noFormulaPassesForATimestamp() {
        assertRefused("=1+1,1\n", "1: \"=1+1\" is not a timestamp");
        assertRefused("1,1\n-1+A1,1\n", "2: \"-1+A1\" is not a plain number");
    }

    private void assertRefused(String text, String lineAndCause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("data.csv:" + lineAndCause);
    }

    private Series read(String text) throws IOException {
        return Series.read(Files.writeString(folder.getRoot().toPath().resolve("data.csv"), text));
    }
}
