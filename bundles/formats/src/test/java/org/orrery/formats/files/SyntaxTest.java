package org.orrery.formats.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.formats.files.Workspace.mode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.UserFile;

public class SyntaxTest {
    private static final String JSON =
            "{\n\t\"tasks\": [\n\t\t{\"id\":\t1.10, \"run\": \"a\\/b \\ud83d\\ude00\", \"timeout\": null}\n\t]\n}\n";
    private static final String YAML =
            """
            x-base: &base {retries: 2, env: {A: "é 😀"}}
            tasks:
              - id: a
                <<: *base
                each: [x, y]
                run: |
                  one
                  two
              - {id: b, inputs: [{from: a, bytes: 4e6}], run: [sh, -c, "x\\t${y}"]}
            """;

    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void readsJsonUnderAnyName() throws Exception {
        for (String name : List.of("job.json", "job.JSON", "job.yaml", "job")) {
            Job job = JobFile.read(workspace.write(name, asWindowsSavesIt(JSON)), Map.of()).job();

            assertThat(job.name()).isEqualTo("job");
            assertThat(job.tasks().get(0).id()).isEqualTo("1.10");
            assertThat(mode(job, 0).command()).endsWith("a/b 😀");
        }
    }

    @Test
    public void windowsLineEndsDoNotReachScripts() throws Exception {
        Job job = workspace.job(asWindowsSavesIt(YAML));

        assertThat(job).isEqualTo(workspace.job("---\n" + YAML + "---\n"));
        assertThat(mode(job, 0).command()).endsWith("one\ntwo\n");
    }

    @Test
    public void ownKeysWinOverMergedOnesAndEarlierMapsOverLater() throws Exception {
        Job job =
                workspace.job(
                        """
                x-slow: &slow {timeout: 900, retries: 1}
                tasks:
                  - &first {id: a, retries: 2, timeout: 5, nodes: &near [n1]}
                  - {id: b, <<: [*slow, *first], retries: 3, needs: *near}
                """);

        Task task = job.tasks().get(1);
        assertThat(task)
                .extracting(Task::id, Task::retries, Task::timeoutSeconds, Task::nodes)
                .containsExactly("b", 3, 900.0, List.of("n1"));
        assertThat(mode(job, 1).needs()).containsExactly("n1");
    }

    @Test
    public void refusesDuplicateKeys() throws Exception {
        assertThat(workspace.refusalOfTaskWith("id: b"))
                .isEqualTo("3:3: duplicate key 'id': the first is on line 2");
        assertThat(jsonRefusal("{\"tasks\": [],\n \"tasks\": []}"))
                .isEqualTo("2:2: duplicate key 'tasks': the first is on line 1");
    }

    @Test
    public void explainsCommonMistakesInYaml() throws Exception {
        Map<String, String> cures =
                Map.of(
                        "nodes: [${item}]", "in quotes, as in [\"${item}\"]",
                        "env: {A: x${item}}", "in quotes, as in",
                        "run: echo a: b", "put text that holds ': ' in quotes",
                        "run: \"$tool\" x", "in quotes as a whole",
                        "run: ! grep x log", "for a tag",
                        "run: \"grep \\d\"", "use single quotes",
                        "run: \"\\UFFFFFFFF\"", "names no character",
                        "files: [*.py]", "put the whole value in quotes",
                        "run: a\u0007", "'\\u0007' is not allowed",
                        "<<: x", "'<<' merges maps");
        for (Map.Entry<String, String> cure : cures.entrySet()) {
            assertThat(workspace.refusalOfTaskWith(cure.getKey()))
                    .startsWith("3:")
                    .contains(cure.getValue());
        }
        assertThat(workspace.refusal("tasks:\n\t- id: a"))
                .isEqualTo("2:1: not valid YAML: indent with spaces, not tabs");
        assertThat(workspace.refusal("name:\u00A0x\ntasks: []"))
                .startsWith("1:6: ")
                .contains("no-break space");
        assertThat(workspace.refusalOfTaskWith("run: 'open")).contains("from line 3");
        assertThat(workspace.refusal("tasks: []\n---\ntasks: []"))
                .startsWith("3:1: a second YAML document");
        assertThat(workspace.refusal("%YAML 2.0\n---\ntasks: []")).contains("version 1");
        assertThat(workspace.refusal("tasks:\n  a: [\n ]b"))
                .startsWith("3:3: not valid YAML: unexpected text");
    }

    @Test
    public void explainsJsonWithoutTheParsersSettings() throws Exception {
        assertThat(jsonRefusal("{\"tasks\":\n[}"))
                .isEqualTo("2:2: not valid JSON: Unexpected close marker '}': expected ']'");
        assertThat(jsonRefusal("{\"deadline\": NaN, \"tasks\": [{\"id\": \"a\"}]}"))
                .startsWith("1:14: 'deadline' must be")
                .endsWith("but found 'NaN'");
        assertThat(jsonRefusal("{\"tasks\": [")).contains("end-of-input").doesNotContain("Source");
        assertThat(jsonRefusal("{}\n{}")).startsWith("2:1: not valid JSON: there is more");
    }

    @Test
    public void refusesEndlessNesting() throws Exception {
        assertThat(workspace.refusal("[".repeat(50_000))).contains("nested more than 50 deep");
        assertThat(jsonRefusal("[".repeat(50_000))).contains("nested more than 50 deep");
        assertThat(workspace.refusal("tasks: &loop [*loop]")).startsWith("1:15: no anchor 'loop'");
    }

    @Test
    public void refusesWhatIsNotADocument() throws Exception {
        Path folder = workspace.write("hello/job.yaml", "").getParent();

        assertThat(workspace.refusal("# to come\n")).isEqualTo("1:1: the file is empty");
        assertThat(jsonRefusal(" ")).isEqualTo("1:1: the file is empty");
        assertThat(workspace.refusal("- id: a")).contains("must be a map that describes a job");
        assertThat(workspace.refusal(Path.of("no/../such.yaml"), Map.of()))
                .isEqualTo(" no such file");
        assertThat(workspace.refusal(folder, Map.of()))
                .isEqualTo(
                        " this is a folder, not a file; did you mean '" + folder + "/job.yaml'?");
    }

    @Test
    public void pointsAtTheFirstByteThatIsNotUtf8() throws Exception {
        Path file = workspace.path("job.yaml");

        assertThat(
                        workspace.refusal(
                                Files.writeString(file, "tasks:\n- id: café\n", ISO_8859_1),
                                Map.of()))
                .startsWith("2:10: this is not UTF-8");
        assertThat(workspace.refusal(Files.writeString(file, YAML, UTF_16), Map.of()))
                .startsWith("1:1: this is not UTF-8");
    }

    @Test
    public void aDamagedFileIsReadOrRefusedWithItsPlace() throws Exception {
        int[] slips = "[]{}:,-&*!|>'\"%@`#$\\?<\n\r\t 0.é😀\0".codePoints().toArray();
        for (int seed = 0; seed < 600; seed++) {
            Random random = new Random(seed);
            boolean json = seed % 3 == 0;
            int[] text = (json ? JSON : YAML).codePoints().toArray();
            for (int i = 0; i <= seed % 4; i++) {
                text[random.nextInt(text.length)] = slips[random.nextInt(slips.length)];
            }
            int length = seed % 5 == 0 ? random.nextInt(text.length) : text.length;
            Path file =
                    workspace.write(seed + (json ? ".json" : ".yaml"), new String(text, 0, length));
            try {
                UserFile.read(file, Map.of());
            } catch (BadInput e) {
                assertThat(e)
                        .hasMessageMatching(
                                Pattern.quote(file.toString()) + ":[1-9]\\d*:[1-9]\\d*: .+");
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private String jsonRefusal(String json) throws IOException {
        return workspace.refusal(workspace.write("job.json", json), Map.of());
    }

    private static String asWindowsSavesIt(String text) {
        return "\uFEFF" + text.replace("\n", "\r\n");
    }
}
