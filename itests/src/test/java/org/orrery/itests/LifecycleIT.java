package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** {@code up} and {@code down}. */
@Category(Heavy.class)
public class LifecycleIT {
    private static final String WHOSE = "tasks: [{id: a, run: 'echo \"$HOME\" > out/home'}]";

    @Rule public final User user = new User();
    @Rule public final User neighbour = new User();

    private static long pid(JsonNode status, String node) {
        return User.withId(status.get("nodes"), node).get("pid").asLong();
    }

    @Test
    public void twoClustersRunSideBySide() throws Exception {
        User.Started first = user.start("up", "--nodes", "2");
        neighbour.json("up", "--nodes", "1");
        first.finish().expect(0);

        for (User each : List.of(user, neighbour)) {
            each.json("wait", each.submit(WHOSE), "--out", "o");
            assertThat(each.read("o/a/home").strip()).isEqualTo(each.path("").toString());
        }
        user.json("down");
        assertThat(user.processes()).isEmpty();
        user.type("status").expect(3);
        assertThat(neighbour.json("status").get("jobs")).hasSize(1);
    }

    @Test
    public void upAgainRestartsOnlyTheDeadAndDownEndsEveryTask() throws Exception {
        JsonNode before = user.json("up", "--nodes", "2");
        String finished = user.submit("tasks: [{id: a, nodes: [n2], run: 'echo kept > out/x'}]");
        user.json("wait", finished);
        String id =
                user.submit(
                        "tasks: [{id: a, nodes: [n2], run: 'echo $$ > \"$HOME/try$ORRERY_ATTEMPT\"; sleep 600'}]");
        String first = user.awaitLine("try1");
        Checkout.await("the mapper knows", () -> user.task(id, "a").get("attempts").asInt() == 1);
        user.kill("n2");

        user.json("wait", finished, "--out", "o");
        assertThat(user.read("o/a/x")).isEqualTo("kept\n");
        assertThat(user.type("logs", finished, "a").expect(3).err()).contains("the log is on n2");
        assertThat(user.type("up", "--slots", "2").expect(2).err())
                .contains("run 'orrery down' first");
        JsonNode after = user.json("up");
        assertThat(pid(after, "n1")).isEqualTo(pid(before, "n1"));
        assertThat(pid(after, "n2")).isNotEqualTo(pid(before, "n2"));
        assertThat(User.isAlive(first)).as("the node takes its task up again").isTrue();
        assertThat(user.task(id, "a").get("state").asText()).isEqualTo("running");
        assertThat(user.task(id, "a").get("attempts").asInt()).isEqualTo(1);

        user.kill("n2");
        assertThat(pid(user.json("down"), "n2")).isEqualTo(pid(after, "n2"));
        assertThat(user.processes()).isEmpty();
    }

    @Test
    public void aFirstStartThatWasCutShortDoesNotSpoilTheNext() throws Exception {
        User.Started first = user.start("up", "--nodes", "1");
        Checkout.await(
                "Karaf fills its cache",
                () -> Files.exists(user.cluster().resolve("nodes/n1/data/cache/bundle20")));
        User.signal("INT", first.process().pid());
        first.finish();

        user.json("up", "--nodes", "1");
        user.json("wait", user.submit(WHOSE));
    }

    @Test
    public void candidatesStartFromSavedClassesAndAWorkerAddsItsConsoleWhenAsked()
            throws Exception {
        JsonNode status = user.json("up", "--nodes", "4");
        assertThat(Path.of("/proc/" + pid(status, "n1"), "maps")).content().contains("node.jsa");
        assertThat(Path.of("/proc/" + pid(status, "n4"), "maps"))
                .content()
                .doesNotContain("node.jsa");
        String id =
                user.submit(
                        "tasks: [{id: a, nodes: [n4], run: 'until [ -e \"$HOME/go\" ]; do sleep 0.1; done'}]");

        assertThat(user.type("console", "--node", "n4", "feature:list -i").expect(0).out())
                .contains("orrery-console");

        user.write("go", "");
        user.json("wait", id);
        assertThat(user.task(id, "a").get("attempts").asInt()).isEqualTo(1);
    }
}
