package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.rules.ExternalResource;

/** A standing cluster of three nodes, with a job running on each that must come to no harm. */
final class Fleet extends ExternalResource {
    static final List<String> NODES = List.of("n1", "n2", "n3");

    private final User user;
    private String job;

    Fleet(User user) {
        this.user = user;
    }

    @Override
    protected void before() throws Exception {
        job = "standing-" + UUID.randomUUID();
        user.write(
                "standing.yaml",
                """
                tasks:
                  - {id: hold, each: [n1, n2, n3], nodes: ["${item}"], run: 'echo >> "$HOME/$ORRERY_JOB.$ORRERY_NODE"; until [ -e "$HOME/$ORRERY_JOB" ]; do sleep 0.2; done; echo $ORRERY_NODE > out/x'}
                  - {id: gather, inputs: [hold], run: cat in/*/x > out/all}
                """);
        user.call("submit", "standing.yaml", "--id", job).expect(0);
        for (String node : NODES) {
            user.awaitLine(job + "." + node);
        }
    }

    @Override
    protected void after() {
        try {
            user.write(job, "");
            user.call("wait", job, "--out", job + ".out").expect(0);
            assertThat(user.read(job + ".out/gather/all").lines()).isEqualTo(NODES);
            for (String node : NODES) {
                assertThat(user.read(job + "." + node)).as("the starts on " + node).isEqualTo("\n");
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    JsonNode status() throws IOException {
        return user.call("status", "--json").expect(0).json();
    }

    /** The nodes that have a plug-in of this name. */
    List<String> having(String plugin) throws IOException {
        return status().get("nodes")
                .valueStream()
                .filter(node -> node.get("plugins").toString().contains('"' + plugin + '"'))
                .map(node -> node.get("id").asText())
                .toList();
    }

    void awaitHaving(String plugin, List<String> nodes) {
        Checkout.await(nodes + " have " + plugin, () -> having(plugin).equals(nodes));
    }

    List<String> pids() throws IOException {
        return status().get("nodes").findValuesAsText("pid");
    }

    String mapper() throws IOException {
        return status().get("mapper").asText();
    }

    Path file(String node, String path) {
        return user.cluster().resolve("nodes").resolve(node).resolve(path);
    }

    String console(String node, String command) throws IOException, InterruptedException {
        return user.type("console", "--node", node, command).expect(0).out();
    }
}
