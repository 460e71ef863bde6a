package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Rule;
import org.junit.Test;

/** A distribution with the optional forecaster, as its user meets it. */
public class BiLstmCommandsIT {
    @Rule public final User user = new User();

    @Test
    public void onGooglesTraceItBeatsTheLastValueByATenth() throws Exception {
        JsonNode score = scoreCloseTo(0.02813, "google.csv");

        assertThat(score.get("rmse").asDouble())
                .isLessThan(0.9 * score.get("lastValueRmse").asDouble());
    }

    @Test
    public void onTheOtherTracesItKeepsUpWithTheBestBaseline() throws Exception {
        scoreCloseTo(0.06938, "nab.csv");
        scoreCloseTo(0.01912, "alibaba.csv");
    }

    @Test
    public void aClusterKeepsItsForecasterUntilAnotherIsNamed() throws Exception {
        user.json("up", "--nodes", "1", "--forecaster", "bilstm");
        user.json("up", "--nodes", "2");
        assertThat(forecastersOf("n2")).contains("name = bilstm");
        assertThat(user.type("up", "--forecaster", "linear").expect(2).err())
                .contains("run 'orrery down' first");

        user.json("down");
        user.json("up", "--nodes", "1", "--forecaster", "linear");
        assertThat(forecastersOf("n1")).contains("name = linear").doesNotContain("bilstm");
    }

    /** The baseline is the best RMSE in the traces' README. */
    private JsonNode scoreCloseTo(double baseline, String file) throws Exception {
        String trace = Checkout.shared("data/load-traces/" + file).toString();
        JsonNode score = user.json("forecast", trace, "--forecaster", "bilstm", "--window", "1");
        assertThat(score.get("rmse").asDouble()).as(file).isLessThan(1.05 * baseline);
        return score;
    }

    private String forecastersOf(String node) throws Exception {
        return user.type(
                        "console",
                        "--node",
                        node,
                        "service:list",
                        "org.orrery.api.estimate.Forecaster")
                .expect(0)
                .out();
    }
}
