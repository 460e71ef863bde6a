package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Assume;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs the tasks through the command line, in folders like those that a node gives them. */
public class JobTest {
    private static final Path SAMPLE = Path.of("data/synthetic-sample.csv");
    private static final Path SAMPLE_WINDOWS = Path.of("data/synthetic-windows.csv");

    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    private record Exit(int status, String out, String err) {}

    @Test
    public void theSampleIsWhatItsGeneratorGives() {
        assertThat(SAMPLE).hasContent(SyntheticSample.telemetry());
        assertThat(SAMPLE_WINDOWS).hasContent(SyntheticSample.windows());
    }

    @Test
    public void findsThePlantedAnomaliesAndNoOthers() {
        Path results = runJob(SAMPLE);

        assertThat(
                        run(
                                        "score",
                                        results.resolve("anomalies.csv"),
                                        SAMPLE_WINDOWS,
                                        SAMPLE.getFileName())
                                .out())
                .startsWith("windows found: 3 of 3; false alarms: 0 of 3;");
        assertThat(results.resolve("anomalies.svg")).content().contains("synthetic");
    }

    @Test
    public void findsTheOutagesOfARealServer() throws IOException {
        Path telemetry =
                Path.of(System.getProperty("orrery.shared", "../../../shared"), "data/telemetry");
        Assume.assumeTrue(
                "needs " + telemetry,
                Boolean.getBoolean("orrery.ci") || Files.isDirectory(telemetry));
        Path data = telemetry.resolve("ec2_request_latency_system_failure.csv");

        Scorecard score =
                Scorecard.of(
                        runJob(data).resolve("anomalies.csv"),
                        telemetry.resolve("windows.csv"),
                        data);

        assertThat(score.found()).isEqualTo(3);
        assertThat(score.falseAlarms()).isZero();
        assertThat(score.flaggedRows()).isLessThan(score.rows() / 20);
    }

    @Test
    public void aSoundCycleRaisesNoAlarmEvenAtItsEnds() throws IOException {
        Random random = new Random(1);
        List<String> rows =
                IntStream.range(0, 3000)
                        .mapToObj(
                                row ->
                                        row
                                                + ","
                                                + (StrictMath.sin(row / 15.0)
                                                        + 0.05 * random.nextGaussian()))
                        .toList();

        Path results = runJob(Files.write(folder.newFile().toPath(), rows));

        assertThat(results.resolve("anomalies.csv")).content().hasLineCount(1);
    }

    @Test
    public void theShortestConstantSeriesHasNoAnomalies() throws IOException {
        Path results = runJob(constantSeries(Tasks.MIN_READINGS));

        assertThat(results.resolve("anomalies.csv"))
                .hasContent("start,end,rows,peak,value,score,view");
        assertThat(results.resolve("anomalies.svg")).content().doesNotContain("NaN");
    }

    @Test
    public void badInputGetsOneLineAndStatus2() throws IOException {
        Path data = constantSeries(Tasks.MIN_READINGS - 1);
        Path out = folder.newFolder().toPath();

        assertRefused(run("split", data, out), data + ": too short: it has 63 rows");
        assertRefused(run("split", "absent.csv", out), "absent.csv: no such file");
        assertRefused(run("train", 9, out, out), "MEMBER is a number from 1 to 8");
        assertRefused(run("train", 1, out, out), "short.f64: no such file");
        assertThat(out).isEmptyDirectory();
    }

    private static void assertRefused(Exit exit, String cause) {
        assertThat(exit.status()).isEqualTo(2);
        assertThat(exit.err()).contains(cause).hasLineCount(1);
    }

    private Path constantSeries(int rows) throws IOException {
        return Files.write(
                folder.newFile().toPath(),
                IntStream.range(0, rows).mapToObj(row -> row + ",0.1").toList());
    }

    private Path runJob(Path data) {
        Path in = folder.getRoot().toPath().resolve("in");
        Path out = in.resolveSibling("out");
        runTask("split", data, in.resolve("split"));
        IntStream.rangeClosed(1, Member.COUNT)
                .parallel()
                .forEach(item -> runTask("train", item, in, in.resolve("train." + item)));
        runTask("fuse", in, out);
        return out;
    }

    private static void runTask(Object... args) {
        Exit exit = run(args);
        assertThat(exit.status()).as(exit.err()).isZero();
    }

    private static Exit run(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Main.run(
                        Arrays.stream(args).map(Object::toString).toList(),
                        new PrintStream(out, true, StandardCharsets.UTF_8),
                        new PrintStream(err, true, StandardCharsets.UTF_8));
        return new Exit(
                status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
