package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

/**
 * Schedulers on the reference problems, checked against their raw JSON by a cost model written
 * afresh.
 */
public class ReferencePlansIT {
    private static final double SLACK = 1e-6;

    @Test
    public void thePapersExamplesComeOutAsPublished() throws Exception {
        assertThat(plan("heft-paper", "heft", 0).get("makespan").asDouble()).isEqualTo(80);
        assertThat(plan("peft-paper", "heft", 0).get("makespan").asDouble()).isEqualTo(133);
    }

    @Test
    public void everyScheduleIsValidAndCloseToTheReferenceHeft() throws Exception {
        List<String> rows = Files.readAllLines(Checkout.shared("data/plans/reference.csv"));
        assertThat(rows).hasSizeGreaterThan(1);
        for (String row : rows.subList(1, rows.size())) {
            String[] columns = row.split(",", -1);
            JsonNode plan = plan(columns[0], "heft", 0);
            requireValid(columns[0], plan);
            assertThat(plan.get("makespan").asDouble() / Double.parseDouble(columns[4]))
                    .as(columns[0])
                    .isBetween(0.9, 1.1);
        }
    }

    @Test
    public void searchFindsTheOptimaOfThoseExamples() throws Exception {
        assertThat(plan("heft-paper", "search", 200_000).get("makespan").asDouble()).isEqualTo(73);
        assertThat(plan("peft-paper", "search", 200_000).get("makespan").asDouble()).isEqualTo(113);
    }

    @Test
    public void aShortSearchIsValidAndBeatsTheBestReferenceOnTheWhole() throws Exception {
        List<String> rows = Files.readAllLines(Checkout.shared("data/plans/reference.csv"));
        double logs = 0;
        for (String row : rows.subList(1, rows.size())) {
            String[] columns = row.split(",", -1);
            JsonNode plan = plan(columns[0], "search", 200_000);
            requireValid(columns[0], plan);
            logs += Math.log(plan.get("makespan").asDouble() / Double.parseDouble(columns[5]));
        }
        assertThat(Math.exp(logs / (rows.size() - 1))).isLessThan(0.935);
    }

    private static Path file(String problem, String kind) {
        return Checkout.shared("data/plans/" + problem + "." + kind + ".json");
    }

    private static JsonNode plan(String problem, String scheduler, int steps) throws IOException {
        return Checkout.answer(
                "plan",
                file(problem, "job").toString(),
                "--network",
                file(problem, "network").toString(),
                "--scheduler",
                scheduler,
                "--seed",
                "0",
                "--steps",
                String.valueOf(steps),
                "--json");
    }

    private static void requireValid(String problem, JsonNode plan) throws IOException {
        JsonNode network = User.parse(file(problem, "network"));
        Map<Set<String>, Double> rates = new HashMap<>();
        network.get("links")
                .forEach(
                        link ->
                                rates.put(
                                        Set.of(
                                                link.at("/between/0").asText(),
                                                link.at("/between/1").asText()),
                                        link.get("bytesPerSecond").asDouble()));

        Map<String, Row> rows = new HashMap<>();
        Map<String, Double> busyUntil = new HashMap<>();
        plan.get("tasks")
                .valueStream()
                .map(Row::new)
                .sorted(Comparator.comparingDouble(Row::start))
                .forEach(
                        row -> {
                            assertThat(rows.put(row.id(), row)).isNull();
                            assertThat(row.start() + SLACK)
                                    .as("%s: %s", problem, row)
                                    .isGreaterThan(busyUntil.getOrDefault(row.node(), 0.0));
                            busyUntil.put(row.node(), row.finish());
                        });
        assertThat(plan.get("makespan").asDouble()).isEqualTo(Collections.max(busyUntil.values()));

        JsonNode tasks = User.parse(file(problem, "job")).get("tasks");
        assertThat(rows).hasSize(tasks.size());
        for (JsonNode task : tasks) {
            Row row = rows.get(task.get("id").asText());
            double speed = User.withId(network.get("nodes"), row.node()).get("speed").asDouble();
            double seconds =
                    task.path("secondsOn")
                            .path(row.node())
                            .asDouble(task.get("seconds").asDouble() / speed);
            assertThat(row.finish() - row.start())
                    .as("%s: %s", problem, row)
                    .isCloseTo(seconds, within(SLACK));
            for (JsonNode input : task.path("inputs")) {
                Row maker = rows.get(input.get("from").asText());
                double transfer =
                        maker.node().equals(row.node())
                                ? 0
                                : input.get("bytes").asDouble()
                                        / rates.get(Set.of(maker.node(), row.node()));
                assertThat(row.start() + SLACK)
                        .as("%s: %s after %s", problem, row, maker)
                        .isGreaterThan(maker.finish() + transfer);
            }
        }
    }

    private record Row(String id, String node, double start, double finish) {
        Row(JsonNode task) {
            this(
                    task.get("id").asText(),
                    task.get("node").asText(),
                    task.get("start").asDouble(),
                    task.get("finish").asDouble());
        }
    }
}
