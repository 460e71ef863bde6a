package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;

public class UnitsTest {
    @Rule public final Workspace workspace = new Workspace();

    private static void reads(
            Function<String, Optional<BigDecimal>> unit, String expected, String... texts) {
        for (String text : texts) {
            assertThat(unit.apply(text).orElse(null)).as(text).isEqualByComparingTo(expected);
        }
    }

    @Test
    public void durationsMayHaveUnits() {
        reads(
                Units::seconds,
                "90",
                "90",
                "90s",
                " 90 s ",
                "1.5m",
                "1m30s",
                "1 min 30 sec",
                "90000ms",
                "9e1s");
        reads(Units::seconds, "90000", "1d1h", "25 hours");
    }

    @Test
    public void sizesAreDecimalUnlessTheySayOtherwise() {
        reads(
                Units::bytes,
                "4000000",
                "4e6",
                "4MB",
                "4 MB",
                "4mb",
                "4000kB",
                "4000KB",
                "0.004GB",
                "4000000B");
        reads(Units::bytes, "4194304", "4MiB", "4096KiB");
        reads(Units::bytes, "1126", "1.1KiB");
    }

    @Test
    public void ratesMayBeInBytesOrBits() {
        reads(
                Units::bytesPerSecond,
                "1250000",
                "1250000",
                "1.25MB",
                "1.25 MB/s",
                "10Mbit/s",
                "10 Mbps");
    }

    @Test
    public void whatCouldMeanTwoThingsIsNotRead() {
        assertThat(
                        Stream.of("4M", "4G", "4Mb", "4MBs", "MB", "4,5MB", "-4MB", "4s")
                                .map(Units::bytes))
                .allMatch(Optional::isEmpty);
        assertThat(
                        Stream.of("1m30", "1:30", "2M", "s", "-2m", "2 months", "4MB", "")
                                .map(Units::seconds))
                .allMatch(Optional::isEmpty);
        assertThat(
                        Stream.of("10Mb/s", "100kb/s", "10mb", "10Mbit", "10/s")
                                .map(Units::bytesPerSecond))
                .allMatch(Optional::isEmpty);
    }

    @Test
    public void filesTakeThemWhereTheyFit() throws Exception {
        Job job =
                workspace.job(
                        """
                deadline: 1h
                params: {size: 4MB}
                tasks:
                - {id: a, seconds: 500ms, timeout: 2m, memory: 1GiB}
                - {id: b, inputs: [{from: a, bytes: "${size}", wait: 90s}]}
                """);

        assertThat(job.deadlineSeconds()).isEqualTo(3600);
        assertThat(Workspace.mode(job, 0).seconds()).isEqualTo(0.5);
        assertThat(Workspace.mode(job, 0).demand().memoryBytes()).isEqualTo(1 << 30);
        assertThat(job.tasks().get(0).timeoutSeconds()).isEqualTo(120);
        assertThat(job.tasks().get(1).inputs())
                .containsExactly(new Input("a", null, 4_000_000, new Input.Patience(90, 0)));
        assertThat(workspace.refusalOfTaskWith("slots: 2m")).contains("must be a whole number");
        assertThat(workspace.refusalOfTaskWith("memory: 4G"))
                .endsWith("as in 4000000, 4MB or 4MiB, but found '4G'");
    }
}
