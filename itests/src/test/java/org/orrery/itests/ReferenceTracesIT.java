package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.Test;

/** The default forecaster on real load traces, against the baselines that come with them. */
public class ReferenceTracesIT {
    private static final Map<String, Double> BEST_BASELINE_RMSE =
            Map.of("google", 0.02813, "nab", 0.06938, "alibaba", 0.01912);

    @Test
    public void linearBeatsTheBestBaselineOfEachTrace() throws IOException {
        for (Map.Entry<String, Double> trace : BEST_BASELINE_RMSE.entrySet()) {
            JsonNode scores = forecast(trace.getKey());
            assertThat(scores.get("rmse").asDouble())
                    .as(trace.getKey())
                    .isLessThan(trace.getValue());
            assertThat(scores.at("/windows/0/rmse").asDouble())
                    .as("the mean over a window of %s", trace.getKey())
                    .isLessThan(scores.at("/windows/0/lastValueRmse").asDouble());
        }
    }

    private static JsonNode forecast(String trace) throws IOException {
        Path file = Checkout.shared("data/load-traces/" + trace + ".csv");
        return Checkout.answer("forecast", file.toString(), "--forecaster", "linear", "--json");
    }
}
