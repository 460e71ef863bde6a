package org.orrery.commands.internal.offline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.Assume.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.Forecaster;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

public class ForecastTest {
    private static final String RAMP = "a,1,10,0,10,20,30,40,50,60,70,80,90\n";

    /** One of the baselines that come with the reference traces. */
    @PluginName("mean")
    public static final class MeanOfTwelve implements Forecaster {
        @Override
        public Model train(List<double[]> series, int horizon) {
            return new BacktestTest.Scripted(
                    12,
                    pasts ->
                            pasts.stream()
                                    .mapToDouble(past -> Arrays.stream(past).sum() / 12)
                                    .toArray());
        }
    }

    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void thePublishedBaselinesComeOutToTheDigit() throws IOException {
        Path traces = Path.of(System.getProperty("orrery.shared", ""), "data/load-traces");
        assumeTrue(
                "no reference data in " + traces,
                Files.isDirectory(traces) || Boolean.getBoolean("orrery.ci"));
        requireScores(traces.resolve("google.csv"), 38164, 0.03197, 0.03255);
        requireScores(traces.resolve("nab.csv"), 8065, 0.06938, 0.11662);
        requireScores(traces.resolve("alibaba.csv"), 13074, 0.02036, 0.03098);
    }

    @Test
    public void aWindowIsScoredBesideTheNextValueForEachPeriod() throws IOException {
        String trace = write(RAMP + RAMP.replace("a,1,10,", "b,1,30,"));
        JsonNode scores = run(0, "forecast", trace, "--forecaster=mean", "--window=28");

        assertThat(scores.get("lastValueRmse").asDouble()).isCloseTo(0.1, within(1e-9));
        assertThat(scores.get("accuracy").asDouble()).isEqualTo(1 - scores.get("rmse").asDouble());
        JsonNode windows = scores.get("windows");
        assertThat(windows.findValuesAsText("seconds")).containsExactly("30.0", "30.0");
        assertThat(windows.findValuesAsText("scored")).containsExactly("2", "4");
        assertThat(windows.at("/0/lastValueRmse").asDouble()).isCloseTo(0.2, within(1e-9));
        assertThat(windows.at("/0/lastWindowRmse").asDouble()).isCloseTo(0.3, within(1e-9));
    }

    @Test
    public void aWindowThatDoesNotFitIsRefusedOnlyIfItWasAskedFor() throws IOException {
        String trace = write(RAMP);
        assertThat(run(0, "forecast", trace, "--forecaster=mean").get("windows")).isEmpty();
        assertThat(run(2, "forecast", trace, "--forecaster=mean", "--window=50").toString())
                .contains("the longest that fits is --window 40");
        assertThat(run(2, "forecast", trace, "--forecaster=mean", "--window=0").toString())
                .contains("--window must be a number of seconds above 0");
    }

    @Test
    public void anUnknownForecasterIsAnsweredWithThoseInstalled() throws IOException {
        assertThat(run(2, "forecast", write(RAMP), "--forecaster=oracle").toString())
                .contains("there is no forecaster 'oracle'; installed: mean");
    }

    @Test
    public void checkCountsWhatATraceHolds() throws IOException {
        assertThat(run(0, "check", write(RAMP + RAMP)))
                .hasToString("{\"kind\":\"trace\",\"series\":2,\"values\":20}");
    }

    private static void requireScores(Path trace, long scored, double lastValue, double mean)
            throws IOException {
        JsonNode scores = run(0, "forecast", trace.toString(), "--forecaster=mean");
        assertThat(scores.get("scored").asLong()).isEqualTo(scored);
        assertThat(scores.get("lastValueRmse").asDouble()).isCloseTo(lastValue, within(5e-6));
        assertThat(scores.get("rmse").asDouble()).isCloseTo(mean, within(5e-6));
    }

    private String write(String text) throws IOException {
        return Files.writeString(folder.newFile("trace.csv").toPath(), text).toString();
    }

    private static JsonNode run(int exitStatus, String... words) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Caller caller =
                new Caller(
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
                        0,
                        Path.of(""),
                        Path.of(""),
                        null);
        List<String> command = Stream.concat(Stream.of(words), Stream.of("--json")).toList();
        assertThat(new Commands(caller).execute(command)).as("%s", out).isEqualTo(exitStatus);
        return new ObjectMapper().readTree(out.toByteArray());
    }
}
