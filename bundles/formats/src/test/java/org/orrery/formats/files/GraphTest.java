package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.formats.files.Workspace.ids;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;

public class GraphTest {
    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void expandsListsAndCounts() throws Exception {
        Job job =
                workspace.job(
                        """
                tasks:
                  - {id: grab, each: [d1, d2]}
                  - {id: detect, each: [d1, d2], inputs: ["grab.${item}"]}
                  - {id: fuse, each: 2, inputs: [{from: detect, bytes: 7}]}
                """);

        assertThat(ids(job))
                .containsExactly(
                        "grab.d1", "grab.d2", "detect.d1", "detect.d2", "fuse.1", "fuse.2");
        assertThat(job.tasks().get(3).inputs()).containsExactly(new Input("grab.d2", null, 0));
        assertThat(job.tasks().get(5).item()).isEqualTo("2");
        assertThat(job.tasks().get(5).inputs())
                .containsExactly(new Input("detect.d1", null, 7), new Input("detect.d2", null, 7));
    }

    @Test
    public void refusesAnEachWithoutItems() throws Exception {
        assertThat(workspace.refusalOfTaskWith("each: []")).isEqualTo("3:9: 'each' is empty");
        assertThat(workspace.refusalOfTaskWith("each: ['']")).contains("is empty");
        assertThat(workspace.refusalOfTaskWith("each: 0")).contains("a whole number from 1");
        assertThat(workspace.refusalOfTaskWith("each: a, b")).contains("unless it is a list");
    }

    @Test
    public void readsSeveralFilesOfOnePredecessorAndCollapsesRepeats() throws Exception {
        Job job =
                workspace.job(
                        """
                tasks:
                  - id: a
                  - id: b
                  - id: c
                    inputs: [b, {from: a, file: x}, {from: a, file: d/y}, {from: a, file: ./x}, b]
                """);

        assertThat(job.tasks().get(2).inputs())
                .containsExactly(
                        new Input("b", null, 0), new Input("a", "x", 0), new Input("a", "d/y", 0));
    }

    @Test
    public void refusesInputsThatOverlapOrLeaveTheOutput() throws Exception {
        String job = "tasks:\n- id: a\n- id: b\n  inputs: [%s]";
        assertThat(workspace.refusal(job.formatted("{from: a, file: x}, a")))
                .isEqualTo("4:12: 'a/x' is already part of the input 'a'");
        assertThat(workspace.refusal(job.formatted("a, {from: a, bytes: 1}")))
                .isEqualTo("4:15: 'a' is an input twice, with different 'bytes'");
        for (String file : List.of("/x", "..", "x/../../y", ".", "''")) {
            assertThat(workspace.refusal(job.formatted("{from: a, file: " + file + "}")))
                    .startsWith("4:28: 'file' must be a relative path inside");
        }
    }

    @Test
    public void suggestsForAnUnknownInput() throws Exception {
        assertThat(workspace.refusal("tasks:\n- id: split\n- {id: b, inputs: [spilt]}"))
                .isEqualTo(
                        "3:20: unknown input 'spilt': no task has this id; did you mean 'split'?");
    }

    @Test
    public void givesBothLinesOfADuplicate() throws Exception {
        assertThat(workspace.refusal("tasks:\n- id: a\n- id: b\n- id: a"))
                .isEqualTo("4:7: duplicate task id 'a': the first is on line 2");
        assertThat(workspace.refusal("tasks:\n- id: a.2\n- {id: a, each: 3}"))
                .isEqualTo("3:8: duplicate task id 'a.2': the first is on line 2");
        assertThat(workspace.refusal("tasks:\n- {id: a, each: 3}\n- id: a"))
                .isEqualTo("3:7: duplicate task id 'a': the first is on line 2");
        assertThat(workspace.refusalOfTaskWith("each: [x, y, x]"))
                .isEqualTo("3:16: duplicate item 'x': the first is on line 3, column 10");
    }

    @Test
    public void showsOnlyTheTasksOnACycle() throws Exception {
        assertThat(
                        workspace.refusal(
                                """
                tasks:
                  - {id: report, inputs: [a]}
                  - {id: a, inputs: [free, b]}
                  - {id: b, inputs: [c]}
                  - {id: c, inputs: [a]}
                  - {id: free}
                """))
                .startsWith("3:10: the inputs form a cycle")
                .endsWith(": a -> b -> c -> a");
        assertThat(workspace.refusalOfTaskWith("inputs: [a]")).endsWith(": a -> a");
    }

    @Test
    public void movesOnlyTasksThatAreReadBeforeTheyAreWritten() throws Exception {
        assertThat(ids(workspace.job("tasks: [{id: z}, {id: y, inputs: [w]}, {id: x}, {id: w}]")))
                .containsExactly("z", "w", "y", "x");
    }

    @Test
    public void keepsEveryTaskAndEdgeOfShuffledGraphs() throws Exception {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            Map<String, List<String>> graph = new LinkedHashMap<>();
            for (int i = 0; i < 40; i++) {
                graph.put(
                        "t" + i,
                        graph.keySet().stream().filter(id -> random.nextInt(8) == 0).toList());
            }
            List<String> lines = new ArrayList<>();
            graph.forEach((id, inputs) -> lines.add("- {id: " + id + ", inputs: " + inputs + "}"));
            assertThat(ids(workspace.job("tasks:\n" + String.join("\n", lines))))
                    .as("seed %d", seed)
                    .containsExactlyElementsOf(graph.keySet());

            Collections.shuffle(lines, random);
            // Job itself refuses a task that comes before its predecessor.
            Job job = workspace.job("tasks:\n" + String.join("\n", lines));
            assertThat(job.tasks().stream().collect(Collectors.toMap(Task::id, Task::predecessors)))
                    .as("seed %d", seed)
                    .isEqualTo(graph);
        }
    }

    @Test
    public void readsALongChainWrittenBackwards() throws Exception {
        Job job = workspace.job(chain(100_000) + "  - {id: t100000}");

        assertThat(ids(job)).hasSize(100_001).startsWith("t100000").endsWith("t0");
    }

    @Test
    public void abridgesALongCycle() throws Exception {
        assertThat(workspace.refusal(chain(99) + "  - {id: t99, inputs: [t0]}"))
                .endsWith("t10 -> t11 -> (88 more) -> t0");
    }

    @Test
    public void refusesTooManyTasksOrEdges() throws Exception {
        assertThat(workspace.refusalOfTaskWith("each: 1000001")).contains("to 1,000,000");
        assertThat(workspace.refusal("tasks:\n- id: a\n- {id: b, each: 1000000}"))
                .isEqualTo("3:17: this takes the job over the limit of 1,000,000 tasks");
        assertThat(
                        workspace.refusal(
                                "tasks:\n- {id: a, each: 2500}\n- {id: b, each: 2001, inputs: [a]}"))
                .isEqualTo("3:32: this takes the job over the limit of 5,000,000 edges");
    }

    private static String chain(int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> "  - {id: t" + i + ", inputs: [t" + (i + 1) + "]}\n")
                .collect(Collectors.joining("", "tasks:\n", ""));
    }
}
