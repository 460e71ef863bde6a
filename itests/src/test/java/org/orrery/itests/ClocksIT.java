package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Nodes under libfaketime, each of which takes its date from a file in its own folder. */
public class ClocksIT {
    @Rule public final User user = new User();

    private void setClocks(String... offsets) throws IOException {
        for (int node = 1; node <= offsets.length; node++) {
            Path folder = Files.createDirectories(user.cluster().resolve("nodes/n" + node));
            Files.move(
                    Files.writeString(folder.resolve("clock.new"), offsets[node - 1] + "\n"),
                    folder.resolve("clock"),
                    StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** The days from now to the date that a node puts on its answers. */
    private long daysAhead(String node) throws Exception {
        HttpURLConnection answer =
                new Visitor(user.cluster())
                        .open("GET", user.node(node).get("url").asText() + "/v1/node", null);
        return Math.round(
                (answer.getDate() - System.currentTimeMillis())
                        / (double) Duration.ofDays(1).toMillis());
    }

    @Test
    @Category(Heavy.class)
    public void clocksThatAreDaysApartAndJumpCostNoAttempt() throws Exception {
        Path library = Checkout.libfaketime();
        setClocks("+0", "+1d", "-1d");
        user.export("LD_PRELOAD", library.toString());
        user.export("FAKETIME_TIMESTAMP_FILE", "clock");
        user.export("FAKETIME_CACHE_DURATION", "1");
        // Setting the date leaves the monotonic clock alone. The library's fix for that clock makes
        // a JVM spin.
        user.export("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        user.export("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        user.json("up", "--slots", "2");
        Relay relay = new Relay(user, 3, "[n1, n2, n3]");

        relay.awaitGated(1);
        assertThat(List.of(daysAhead("n1"), daysAhead("n2"), daysAhead("n3")))
                .containsExactly(0L, 1L, -1L);
        relay.open(1);
        relay.awaitGated(2);
        setClocks("+30d", "-30d", "+2d");
        Checkout.await(
                "the dates have jumped", () -> daysAhead("n1") == 30 && daysAhead("n3") == 2);
        relay.open(2);
        relay.awaitGated(3);
        setClocks("-400d", "+400d", "+0");
        Checkout.await(
                "the dates have jumped back", () -> daysAhead("n2") == 400 && daysAhead("n3") == 0);
        relay.open(3);
        relay.finish();

        JsonNode job = user.json("job", relay.id());
        assertThat(job.get("tasks").valueStream())
                .allMatch(task -> task.get("attempts").asInt() == 1);
        assertThat(job.get("seconds").asDouble())
                .isBetween(0.0, (double) Duration.ofHours(1).toSeconds());
    }
}
