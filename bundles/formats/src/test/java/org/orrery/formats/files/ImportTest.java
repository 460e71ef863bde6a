package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Task;
import org.orrery.formats.files.kinds.Conversion;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.NetworkFile;
import org.orrery.formats.wire.Json;

public class ImportTest {
    private static final String JOINED =
            """
            {"name": "old ${x}", "schemaVersion": "1.2", "workflow": {"jobs": [
              {"name": "join", "id": "ID3", "runtime": 0, "parents": ["left one", "right"],
               "files": [{"link": "input", "name": "/x/l", "size": 1}, {"link": "output", "name": "end", "size": 70}]},
              {"name": "left one", "runtime": 2.5, "parents": [], "children": ["join"],
               "files": [{"link": "output", "name": "/x/l", "size": 300}, {"link": "output", "name": "log", "size": 50}]},
              {"name": "right", "runtime": 1, "avgCPU": NaN}]}}
            """;

    private static final String SPLIT =
            """
            {"name": "new", "schemaVersion": "1.5", "workflow": {
              "specification": {
                "tasks": [
                  {"name": "same", "id": "010", "children": ["b"], "outputFiles": ["/1/f", "/2/f"]},
                  {"name": "same", "id": "b", "inputFiles": ["/1/f", "/2/f", "given"]}],
                "files": [{"id": "/1/f", "sizeInBytes": 10}, {"id": "/2/f", "sizeInBytes": 20}]},
              "execution": {"tasks": [{"id": "b", "runtimeInSeconds": 4}]}}}
            """;

    private static final String CONFIGURATION = "3\nsplit 1 false a b home\na 1 true b\nb 2 none\n";

    @Rule public final Workspace workspace = new Workspace();

    private JobFile job(String name, String text) throws Exception {
        return JobFile.read(workspace.write(name, text), Map.of());
    }

    private String refusal(String name, String text) throws Exception {
        return workspace.refusal(workspace.write(name, text), Map.of());
    }

    private static String mesh(String links) {
        return """
                {"type": "NetworkGraph", "nodes": [{"id": "a", "local_addresses": ["a2", "both"]},
                  {"id": "b", "local_addresses": ["both"]}, {"id": "::1"}],
                "links": [%s]}
                """
                .formatted(links.replace('\'', '"'));
    }

    private List<Link> links(String links) throws Exception {
        return NetworkFile.read(workspace.write("mesh.json", mesh(links))).network().links();
    }

    @Test
    public void anEdgeCarriesTheFilesThatItsParentWritesAndItsChildReads() throws Exception {
        JobFile file = job("w.json", JOINED);

        assertThat(file.job().name()).isEqualTo("old ${x}");
        assertThat(Workspace.ids(file.job())).containsExactly("left_one", "right", "join");
        assertThat(Workspace.mode(file.job(), 0).seconds()).isEqualTo(2.5);
        assertThat(file.job().tasks().get(2).inputs())
                .containsExactly(new Input("left_one", "l", 300), new Input("right", null, 0));
        assertThat(file.origin().orElseThrow().remarks())
                .containsExactly("some names cannot be ids, so 'left one' is left_one");
    }

    @Test
    public void theSplitLayoutGoesByIdsAndMayNameOnlyChildren() throws Exception {
        JobFile file = job("w.json", SPLIT);

        assertThat(file.job().tasks().get(1).inputs())
                .containsExactly(new Input("010", "f", 10), new Input("010", "f-2", 20));
        assertThat(Workspace.mode(file.job(), 1).seconds()).isEqualTo(4);
        assertThat(file.origin().orElseThrow().remarks())
                .containsExactly("no time is recorded for 010");
    }

    @Test
    public void aMistakeIsNamedAtItsPlaceInTheOtherToolsFile() throws Exception {
        assertThat(refusal("w.json", JOINED.replace("\"right\"],", "\"rihgt\"],")))
                .isEqualTo("2:71: unknown task 'rihgt'; did you mean 'right'?");
        assertThat(refusal("w.json", JOINED.replace("2.5", "-1")))
                .startsWith("4:35: 'runtime' must be");
        assertThat(refusal("w.json", JOINED.replace("\"parents\": []", "\"parents\": [\"join\"]")))
                .startsWith("2:12: the inputs form a cycle");
        assertThat(refusal("w.json", JOINED.replace("1.2", "2.0")))
                .endsWith("this is WfFormat '2.0', and Orrery reads 1.0 to 1.5");
        assertThat(
                        refusal(
                                "w.json",
                                SPLIT.replace(
                                        "\"id\": \"b\", \"input", "\"id\": \"010\", \"input")))
                .startsWith("5:30: duplicate task '010'");
        assertThat(refusal("c.txt", "4\n"))
                .isEqualTo("1:1: this says that there are 4 tasks, but none follows");
        assertThat(refusal("c.txt", CONFIGURATION.replace("1 true", "1")))
                .startsWith("3:5: the flag must be true, false");
        assertThat(refusal("c.txt", CONFIGURATION.replace("2 none", "")))
                .startsWith("4:1: a task's line must be");
    }

    @Test
    public void jupitersTwoFormsGiveOneJobHoweverTheyAreSaved() throws Exception {
        Job job = job("app.configuration.txt", CONFIGURATION).job();

        assertThat(job.name()).isEqualTo("app");
        assertThat(job.tasks())
                .extracting(Task::predecessors)
                .containsExactly(List.of(), List.of("split"), List.of("split", "a"));
        assertThat(job.tasks()).extracting(Task::keep).containsExactly(true, false, false);
        assertThat(
                        job(
                                        "app.txt",
                                        "\uFEFF# mine\r\n\r\n3 \r\nsplit\t1  False a b home \r\n\r\na 1 True b # last\r\nb 2 none")
                                .job())
                .isEqualTo(job);
        assertThat(
                        job(
                                        "app.app_config.yaml",
                                        """
                application:
                  tasks:
                    home: {children: [split]}
                    nondag_tasks: [{name: other, children: [a]}]
                    dag_tasks:
                      - {name: split, children: [a, b, home]}
                      - {name: a, children: [b]}
                      - {name: b, children: }
                """)
                                .job())
                .isEqualTo(job);
    }

    @Test
    public void aHigherCostIsASlowerLink() throws Exception {
        assertThat(
                        links(
                                "{'source': 'a', 'target': 'b', 'cost': 2, 'cost_text': '2.000'}, {'source': 'b', 'target': '::1'}"))
                .containsExactly(new Link("a", "b", 625_000), new Link("b", "_::1", 1_250_000));
        assertThat(links("{'source': 'a', 'target': 'b', 'cost': 2048}"))
                .containsExactly(new Link("a", "b", 625_000));
        assertThat(links("{'source': 'a', 'target': 'b', 'cost': 2, 'cost_text': '16 Mbps'}"))
                .containsExactly(new Link("a", "b", 2_000_000));
    }

    @Test
    public void aPairHasItsBestLinkInItsWorseDirection() throws Exception {
        assertThat(
                        links(
                                """
                {'source': 'a', 'target': 'b', 'cost': 1}, {'source': 'b', 'target': 'a', 'cost': 10},
                {'source': 'b', 'target': 'a2', 'cost': 2}, {'source': 'a', 'target': 'a2', 'cost': 1}
                """))
                .containsExactly(new Link("a", "b", 625_000));
    }

    @Test
    public void aLinkMustLeadToOneNode() throws Exception {
        assertThat(refusal("mesh.json", mesh("{'source': 'a', 'target': 'both'}")))
                .isEqualTo("3:37: 'both' is an address of 'a', 'b'; name the node by its id");
        assertThat(refusal("mesh.json", mesh("{'source': 'a', 'target': 'nowhere'}")))
                .isEqualTo("3:37: unknown node 'nowhere'");
        assertThat(refusal("mesh.json", "{\"type\": \"NetworkRoutes\"}"))
                .contains("must be NetworkGraph");
    }

    @Test
    public void aConvertedFileReadsAsItsOriginal() throws Exception {
        for (Map.Entry<String, String> file :
                Map.of("a.json", JOINED, "b.json", SPLIT, "c.txt", CONFIGURATION).entrySet()) {
            Job original = job(file.getKey(), file.getValue()).job();
            Conversion converted = Conversion.of(workspace.path(file.getKey()));

            assertThat(job("own.yaml", converted.yaml()).job()).isEqualTo(original);
            assertThat(job("own.json", Json.pretty(converted.tree())).job()).isEqualTo(original);
        }
        List<Link> links = links("{'source': 'a', 'target': '::1', 'cost': 3}");
        assertThat(
                        NetworkFile.read(
                                        workspace.write(
                                                "own.yaml",
                                                Conversion.of(workspace.path("mesh.json")).yaml()))
                                .network()
                                .links())
                .isEqualTo(links);
    }

    @Test
    public void aReplayWritesTheRecordedSizesScaled() throws Exception {
        Job replay = job("w.json", JOINED).replayed(0.1).job();
        Path out = Files.createDirectory(workspace.path("out"));

        Process standIn =
                new ProcessBuilder(Workspace.mode(replay, 0).command())
                        .directory(workspace.getRoot())
                        .start();

        assertThat(standIn.waitFor()).isZero();
        assertThat(out.resolve("l")).hasSize(30);
        assertThat(out.resolve("unread 1")).hasSize(5);
        assertThat(replay.name()).endsWith("(replay at 0.1)");
        assertThat(Workspace.mode(replay, 0).seconds()).isEqualTo(0.25);
        assertThat(Workspace.mode(replay, 0).command()).contains("0.25");
        assertThat(replay.tasks().get(2).inputs())
                .containsExactly(new Input("left_one", "l", 30), new Input("right", "0 bytes", 0));
    }

    @Test
    public void aRecordIsNotRunUnlessItIsReplayed() {
        assertThatThrownBy(() -> job("w.json", JOINED).requireRunnable())
                .hasMessageContaining("--replay SCALE");
        assertThatThrownBy(() -> job("c.txt", CONFIGURATION).replayed(1))
                .hasMessageEndingWith("there is nothing to replay");
    }

    @Test
    public void tasksThatShareANameAreToldApartByTheirIdsAndTheirFiles() throws Exception {
        Job job =
                job(
                                "w.json",
                                """
            {"schemaVersion": "1.4", "workflow": {"tasks": [
              {"name": "cut", "id": "1", "children": ["map"], "files": [{"link": "output", "path": "/a/", "name": "f", "sizeInBytes": 1}]},
              {"name": "cut", "id": "2", "children": ["map"], "files": [{"link": "output", "path": "/b/", "name": "f", "sizeInBytes": 2}]},
              {"name": "map", "id": "3", "parents": ["cut"], "files": [{"link": "input", "path": "/b/", "name": "f"}]},
              {"name": "map", "id": "4", "parents": ["cut"], "files": [{"link": "input", "path": "/a/", "name": "f"}]},
              {"name": "end", "id": "5", "parents": ["map"]}]}}
            """)
                        .job();

        assertThat(job.tasks())
                .extracting(Task::id, Task::inputs)
                .containsExactly(
                        tuple("cut_1", List.of()),
                        tuple("cut_2", List.of()),
                        tuple("map_3", List.of(new Input("cut_2", "f", 2))),
                        tuple("map_4", List.of(new Input("cut_1", "f", 1))),
                        tuple(
                                "end",
                                List.of(new Input("map_3", null, 0), new Input("map_4", null, 0))));
    }

    @Test
    public void jupitersEarlierListAndAWrongCountAreRead() throws Exception {
        Job job =
                job(
                                "app_config.yaml",
                                "application: {task_list: {worker_tasks: [{name: a, children: b}, {name: b, dag_task: True}, {name: c, dag_task: False}]}}")
                        .job();

        assertThat(job.tasks())
                .extracting(Task::predecessors)
                .containsExactly(List.of(), List.of("a"));
        assertThat(job("c.txt", CONFIGURATION.replace("3", "4")).origin().orElseThrow().remarks())
                .contains("it says that there are 4 tasks, but 3 follow");
    }

    @Test
    public void theMiddleCostTellsTheScale() throws Exception {
        String three =
                "{'source': 'a', 'target': 'b', 'cost': %s}, {'source': 'a', 'target': '::1', 'cost': %s}, {'source': 'b', 'target': '::1', 'cost': %s}";

        for (String mesh :
                List.of(
                        three.formatted(0.1, 1, 2),
                        three.formatted(102, 1024, 2048),
                        three.formatted(96, 256, 512))) {
            assertThat(links(mesh))
                    .extracting(Link::bytesPerSecond)
                    .as(mesh)
                    .containsExactly(1_250_000.0, 1_250_000.0, 625_000.0);
        }
    }

    @Test
    public void aReplayScalesWaitsAndWritesAFolderThatIsAlsoReadInPart() throws Exception {
        Job replay =
                job(
                                "j.yaml",
                                """
            tasks:
            - {id: a, seconds: 0}
            - {id: b, inputs: [{from: a, file: d, bytes: 10, wait: 5}]}
            - {id: c, inputs: [{from: a, file: d/x, bytes: 3}]}
            """)
                        .replayed(2)
                        .job();
        Path out = Files.createDirectory(workspace.path("out"));

        assertThat(
                        new ProcessBuilder(Workspace.mode(replay, 0).command())
                                .directory(workspace.getRoot())
                                .start()
                                .waitFor())
                .isZero();

        assertThat(out.resolve("d/x")).hasSize(6);
        assertThat(replay.tasks().get(1).inputs().get(0).patience().seconds()).isEqualTo(10);
    }
}
