package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.NetworkFile;

/** Reads the reference problems, and compares with what a plain JSON parser finds in them. */
public class ReferencePlansTest {
    private final Path plans =
            Path.of(System.getProperty("orrery.shared", "")).resolve("data/plans");
    private final ObjectMapper json = new ObjectMapper();

    @Before
    public void requireData() {
        assumeTrue(
                "no reference data in " + plans,
                Files.isDirectory(plans) || Boolean.getBoolean("orrery.ci"));
    }

    @Test
    public void readsEveryJob() throws Exception {
        for (Path file : files(".job.json")) {
            Map<String, List<Object>> expected = new HashMap<>();
            for (JsonNode task : json.readTree(file.toFile()).get("tasks")) {
                List<Input> inputs =
                        task.get("inputs")
                                .valueStream()
                                .map(
                                        input ->
                                                new Input(
                                                        input.get("from").asText(),
                                                        null,
                                                        input.get("bytes").asLong()))
                                .toList();
                expected.put(
                        task.get("id").asText(), List.of(task.get("seconds").asDouble(), inputs));
            }

            Map<String, List<Object>> found = new HashMap<>();
            for (Task task : JobFile.read(file, Map.of()).job().tasks()) {
                found.put(task.id(), List.of(task.modes().get(0).seconds(), task.inputs()));
            }
            assertThat(found).as("%s", file).isEqualTo(expected);
        }
    }

    @Test
    public void readsEveryNetwork() throws Exception {
        for (Path file : files(".network.json")) {
            JsonNode expected = json.readTree(file.toFile());

            Network network = NetworkFile.read(file).network();

            assertThat(network.nodes()).map(Node::speed).isEqualTo(numbers(expected, "speed"));
            assertThat(network.links())
                    .map(Link::bytesPerSecond)
                    .isEqualTo(numbers(expected, "bytesPerSecond"));
        }
    }

    private static List<Double> numbers(JsonNode document, String key) {
        return document.findValues(key).stream().map(JsonNode::asDouble).toList();
    }

    private List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.list(plans)) {
            List<Path> files = all.filter(file -> file.toString().endsWith(ending)).toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }
}
