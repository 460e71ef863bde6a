package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** {@code run} on a cluster of its own. */
@Category(Heavy.class)
public class RunIT {
    private static final String STUBBORN =
            """
            tasks:
              - id: a
                run: trap '' TERM; (setsid sleep 600 &); echo up > "$HOME/started"; sleep 600
            """;

    @Rule public final User user = new User();

    @After
    public void nothingIsLeft() {
        assertThat(user.processes()).isEmpty();
        assertThat(user.path("tmp")).isEmptyDirectory();
    }

    @Test
    public void theAnomalyExampleUsesSeveralNodesAndWritesItsResults() throws Exception {
        JsonNode job =
                user.json("run", Checkout.ROOT.resolve("examples/anomaly/job.yaml").toString());

        assertThat(job.get("state").asText()).isEqualTo("done");
        assertThat(
                        Set.copyOf(
                                job.get("tasks")
                                        .valueStream()
                                        .map(task -> task.get("node").asText())
                                        .toList()))
                .hasSizeGreaterThan(1);
        String results = "results/" + job.get("id").asText() + "/fuse/";
        assertThat(user.read(results + "anomalies.csv").lines()).hasSize(1 + 3);
        assertThat(user.read(results + "anomalies.svg")).contains("<svg", "synthetic");
        assertThat(user.json("check", ".orrery/profiles.json").get("profiles").asInt())
                .isEqualTo(job.get("tasks").size());
    }

    @Test
    public void aFailureShowsItsNodeStatusAndStandardErrorAndSparesTheRest() throws Exception {
        user.write(
                "job.yaml",
                """
                tasks:
                  - {id: bad, run: 'echo working; seq 100 >&2; printf "no \\033[31mspace" >&2; exit 7', retries: 1}
                  - {id: after, run: 'true', inputs: [bad]}
                  - {id: good, run: 'echo fine > out/x'}
                """);
        User.Result result = user.type("run", "job.yaml", "--nodes", "1", "--out", "o").expect(1);

        assertThat(result.err())
                .contains(
                        "task bad failed on n1 after 2 attempts: exit status 7",
                        "| 100\n",
                        "| no ?[31mspace")
                .doesNotContain("| 1\n", "\033");
        assertThat(result.out()).contains("1 done, 1 failed, 1 skipped");
        assertThat(user.read("o/good/x")).isEqualTo("fine\n");
        assertThat(user.read("o/.logs/bad.stdout")).isEqualTo("working\n");
    }

    @Test
    public void aNodeThatDiesIsRestartedEvenIfItIsTheOnlyMapper() throws Exception {
        user.write(
                "job.yaml",
                "tasks: [{id: a, run: 'echo up > \"$HOME/started\"; until [ -e \"$HOME/open\" ]; do sleep 0.1; done'}]");
        User.Started run = user.start("run", "job.yaml", "--nodes", "1");
        user.awaitLine("started");
        run.process()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains("/nodes/n1"))
                .forEach(ProcessHandle::destroyForcibly);
        user.write("open", "");
        run.finish().expect(0);
    }

    @Test
    public void ctrlCLeavesNoProcess() throws Exception {
        User.Started run = user.start("run", user.write("job.yaml", STUBBORN), "--nodes", "1");
        user.awaitLine("started");
        User.signal("INT", run.process().pid());

        run.finish().expect(130);
    }

    @Test
    public void ctrlCWhileNodesBootLeavesNoProcess() throws Exception {
        User.Started run = user.start("run", user.write("job.yaml", STUBBORN));
        Checkout.await(
                "a node is starting",
                () -> user.processes().stream().anyMatch(line -> line.contains("karaf.base")));
        User.signal("INT", run.process().pid());

        run.finish().expect(130);
    }

    @Test
    public void evenKillingItLeavesNoProcessForLong() throws Exception {
        User.Started run = user.start("run", user.write("job.yaml", STUBBORN), "--nodes", "1");
        user.awaitLine("started");
        run.process().destroyForcibly();

        Checkout.await("all is cleaned up", () -> user.processes().isEmpty());
    }
}
