package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

/** The commands that need no cluster, and refusals that come before one starts. */
public class FilesIT {
    @Rule public final User user = new User();

    @Test
    public void checkCountsTasksEdgesAndSeconds() throws Exception {
        user.write(
                "job.yaml",
                "tasks:\n- {id: a, each: 3, seconds: 1.5}\n- {id: b, inputs: [a], seconds: 2}\n");
        JsonNode job = user.json("check", "job.yaml");
        assertThat(
                        List.of(
                                job.get("tasks").asDouble(),
                                job.get("edges").asDouble(),
                                job.get("seconds").asDouble()))
                .containsExactly(4.0, 3.0, 6.5);

        user.write("net.json", "{\"nodes\": [{\"id\": \"a\"}, {\"id\": \"b\"}]}");
        assertThat(user.json("check", "net.json").get("nodes").asInt()).isEqualTo(2);
    }

    @Test
    public void aBadJobIsRefusedWithItsLineBeforeAnyNodeStarts() throws Exception {
        Map<String, String> causes =
                Map.of(
                        "{id: b, run: x, inputs: [b]}", "cycle",
                        "{id: b, run: x, inputs: [frist]}", "'first'",
                        "{id: first, run: x}", "first",
                        "{id: b, run: x, retires: 2}", "did you mean 'retries'?",
                        "{id: b, run: x, files: [gone.py]}", "gone.py",
                        "{id: b}", "no 'run'",
                        "{id: b, run: x, needs: [gpu]}", "no label 'gpu'",
                        "{id: b, run: x, nodes: [n4]}", "not among its nodes (n4)",
                        "{id: b, run: x, slots: 2}", "too few slots (1 of 2)",
                        "{id: b, run: x, memory: 1000000000000000}", "too little memory");
        for (Map.Entry<String, String> bad : causes.entrySet()) {
            user.write("job.yaml", "tasks:\n- {id: first, run: x}\n- " + bad.getKey() + "\n");
            User.Result result = user.type("run", "job.yaml").expect(2);

            assertThat(result.err()).startsWith("orrery: job.yaml:3:").contains(bad.getValue());
            assertThat(user.path("tmp")).isEmptyDirectory();
        }
    }

    @Test
    public void misuseIsNamed() throws Exception {
        user.write("job.yaml", "tasks: [{id: a, run: x}]");
        assertThat(user.type("stauts").expect(2).err()).contains("did you mean 'status'?");
        assertThat(user.type("run", "job.yaml", "--nodes", "0").expect(2).err())
                .contains("--nodes must be from 1");
        assertThat(user.type("run", "job.yaml", "--out", "job.yaml/x").expect(2).err())
                .contains("is not a folder");
        assertThat(user.type("run", "job.yaml", "--scheduler", "best").expect(2).err())
                .contains(
                        "installed: gang-deadline, gang-olb, gang-preempt, gang-priority, heft, search");
        assertThat(user.type("up", "--broker", "ssl://me:secret@localhost").expect(2).err())
                .doesNotContain("secret");
        assertThat(user.type("up", "--cluster", "a,b").expect(2).err()).contains("comma");
        Files.createSymbolicLink(user.path("link"), Files.createDirectory(user.path("a${b}")));
        assertThat(user.type("up", "--cluster", "link/c").expect(2).err())
                .contains("a${b}/c", "variable");
        assertThat(user.type("check", "job.yaml", "--set", "x").expect(2).err())
                .contains("--set takes KEY=VALUE");
        assertThat(user.type("check", "--json").expect(2).json().get("error").asText())
                .contains("FILE");
    }

    @Test
    public void withNoClusterTheStatusIsThree() throws Exception {
        assertThat(user.type("status", "--json").expect(3).json().get("error").asText())
                .contains("'orrery up' starts one");
    }

    @Test
    public void withoutFaultsTheEngineKeepsToThePlanOfTheHeftPaper() throws Exception {
        Path plans = Checkout.shared("data/plans");

        JsonNode run =
                user.json(
                        "simulate",
                        plans.resolve("heft-paper.job.json").toString(),
                        "--scheduler",
                        "heft",
                        "--network",
                        plans.resolve("heft-paper.network.json").toString());

        assertThat(run.get("makespan").asDouble()).isCloseTo(80, within(0.01));
    }

    @Test
    public void simulateShowsWhatAFaultCostsAndWhyAJobNeverEnds() throws Exception {
        user.write("job.yaml", "tasks: [{id: a, seconds: 100}, {id: b, seconds: 20, inputs: [a]}]");
        String network = "nodes: [{id: slow}, {id: fast, speed: 2}]\n";
        assertThat(user.json("simulate", "job.yaml").get("makespan").asDouble()).isEqualTo(120);

        user.write("net.yaml", network + "faults: [{at: 30, crash: fast}]");
        JsonNode run = user.json("simulate", "job.yaml", "--network", "net.yaml");
        assertThat(run.get("makespan").asDouble()).isBetween(153.0, 155.0);
        assertThat(run.get("events").findValuesAsText("text"))
                .containsExactly("fast loses power", "slow has lost fast");

        user.write("job.yaml", "tasks: [{id: a, seconds: 100, nodes: [fast]}]");
        assertThat(user.type("simulate", "job.yaml", "--network", "net.yaml").expect(1).out())
                .contains("a: no node can take it", "the job never ends");

        user.write("net.yaml", network + "faults: [{at: 30, crash: fats}]");
        assertThat(user.type("simulate", "job.yaml", "--network", "net.yaml").expect(2).err())
                .contains("net.yaml:2:", "'fast'");
    }

    @Test
    public void planUsesTheWidestPathAndRefusesANodeThatIsCutOff() throws Exception {
        user.write(
                "job.yaml",
                "tasks:\n- {id: a, nodes: [x], seconds: 4}\n- {id: b, nodes: [z], seconds: 1, inputs: [{from: a, bytes: 100}]}");
        String network =
                "nodes:\n- {id: x, speed: 2}\n- {id: y}\n- {id: z}\nlinks:\n- {between: [x, y], bytesPerSecond: 50}\n";

        user.write("net.yaml", network + "- {between: [y, z], bytesPerSecond: 10}\n");
        assertThat(
                        user.json("plan", "job.yaml", "--network", "net.yaml")
                                .get("makespan")
                                .asDouble())
                .isEqualTo(13);

        user.write("net.yaml", network);
        assertThat(user.type("plan", "job.yaml", "--network", "net.yaml").expect(2).err())
                .contains("net.yaml:4:", "joins z to x");
    }
}
