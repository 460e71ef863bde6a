package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.formats.files.Workspace.ids;
import static org.orrery.formats.files.Workspace.mode;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Job;

public class LimitsTest {
    private static final String LONG_PARAMETER = "params: {p: " + "x".repeat(100_000) + "}\n";

    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void aTextMayBeAsLongAsTheLimitAndNoLonger() throws Exception {
        String longest = "x".repeat(1_000_000);
        String tooLong = "this takes one text over the limit of 1,000,000 characters";

        assertThat(mode(workspace.job("tasks: [{id: a, run: " + longest + "}]"), 0).command())
                .endsWith(longest);
        assertThat(workspace.refusal("name: x" + longest)).isEqualTo("1:7: " + tooLong);
        assertThat(workspace.refusal("name: " + longest.repeat(3))).isEqualTo("1:7: " + tooLong);
        assertThat(
                        workspace.refusal(
                                workspace.write("job.json", "{\"name\": \"x" + longest + "\"}"),
                                Map.of()))
                .isEqualTo("1:10: " + tooLong);
    }

    @Test
    public void manyCommentsAreNoLongTextWhateverTheirCharacters() throws Exception {
        String comments = ("# " + "😀".repeat(50) + "\n").repeat(25_000);

        assertThat(ids(workspace.job(comments + "tasks: [{id: a}]"))).containsExactly("a");
    }

    @Test
    public void aliasesCountAsWhatTheyStandFor() throws Exception {
        String laughs =
                "x-0: &a0 [a]\n"
                        + lines(30, i -> "x-%d: &a%d [*a%d, *a%d]".formatted(i, i, i - 1, i - 1));
        String merges =
                "x-a: &a\n"
                        + lines(5_000, i -> "  k" + i + ": v")
                        + "x-b: {<<: ["
                        + "*a, ".repeat(5_000)
                        + "]}";
        String texts = "x-a: &a " + "x".repeat(500_000) + "\nx-b: [" + "*a, ".repeat(1_000) + "]";

        assertThat(workspace.refusal(laughs))
                .isEqualTo(
                        "23:19: this takes the file, with its aliases written out, over the limit of 20,000,000 values");
        assertThat(workspace.refusal(merges)).endsWith("20,000,000 values");
        assertThat(workspace.refusal(texts)).endsWith("500,000,000 characters");
    }

    @Test
    public void aliasesCannotNestATaskWithoutEnd() throws Exception {
        String nested =
                "x-0: &a0 a\n"
                        + lines(
                                800,
                                i ->
                                        "x-%d: &a%d %s*a%d%s"
                                                .formatted(
                                                        i,
                                                        i,
                                                        "[".repeat(45),
                                                        i - 1,
                                                        "]".repeat(45)));

        assertThat(workspace.refusal(nested + "tasks: [{id: a, env: *a800}]"))
                .endsWith("lists and maps are nested more than 50 deep");
    }

    @Test
    public void thousandsOfTasksMayShareAnAnchor() throws Exception {
        Job job =
                workspace.job(
                        "x-a: &a {retries: 2, env: {A: b}}\ntasks:\n"
                                + lines(5_000, i -> "- {id: t" + i + ", <<: *a}"));

        assertThat(job.tasks()).hasSize(5_000).allMatch(task -> task.retries() == 2);
    }

    @Test
    public void referencesAreMeasuredBeforeTheyAreReplaced() throws Exception {
        String many = "\"" + "${p}".repeat(50_000) + "\"";

        assertThat(workspace.refusal(LONG_PARAMETER + "name: " + many + "\ntasks: [{id: a}]"))
                .isEqualTo(
                        "2:7: this takes one text, with its ${...} replaced, over the limit of 1,000,000 characters");
        assertThat(
                        workspace.refusal(
                                LONG_PARAMETER
                                        + "tasks: [{id: a, run: [\""
                                        + "${p}".repeat(11)
                                        + "\"]}]"))
                .startsWith("2:23: this takes one text");
        assertThat(
                        workspace.refusal(
                                LONG_PARAMETER
                                        + "tasks: [{id: a, each: 5000, env: {A: \"${p}${item}\"}}]"))
                .isEqualTo("2:14: this takes the job over the limit of 500,000,000 characters");
    }

    @Test
    public void eachMultipliesAllThatATaskHolds() throws Exception {
        assertThat(
                        workspace.refusal(
                                "tasks:\n- id: a\n  each: 100000\n  env:\n"
                                        + lines(500, i -> "    k" + i + ": v")))
                .isEqualTo("2:7: this takes the job over the limit of 50,000,000 values");
    }

    @Test
    public void anItemThatNamesAWideTaskCountsAsItsEdges() throws Exception {
        assertThat(
                        workspace.refusal(
                                "tasks:\n- {id: a, each: 900000}\n- {id: b, each: [a], inputs: ["
                                        + "\"${item}\", ".repeat(6)
                                        + "]}"))
                .isEqualTo("3:86: this takes the job over the limit of 5,000,000 edges");
    }

    @Test
    public void theJobsOfAMissionAreCountedTogether() throws Exception {
        assertThat(
                        workspace.refusal(
                                """
                applications:
                - {id: a, start: {every: 1}, tasks: [{id: t}]}
                - {id: b, start: {every: 1}, tasks: [{id: t, each: 1000000}]}
                """))
                .isEqualTo("3:52: this takes the mission over the limit of 1,000,000 tasks");
    }

    @Test
    public void aNetworkHasFewNodesLinksAndFaults() throws Exception {
        String one = "nodes: [{id: n}]\n";

        assertThat(workspace.refusal("nodes:\n" + lines(1_001, i -> "- id: n" + i)))
                .isEqualTo("1002:3: this takes the network over the limit of 1,000 nodes");
        assertThat(workspace.refusal(one + "links:\n" + "- {}\n".repeat(100_001)))
                .isEqualTo("100003:3: this takes the network over the limit of 100,000 links");
        assertThat(workspace.refusal(one + "faults:\n" + "- {}\n".repeat(10_001)))
                .isEqualTo("10003:3: this takes the network over the limit of 10,000 faults");
    }

    @Test
    public void aPathIsNoLongerThanLinuxAllows() throws Exception {
        assertThat(workspace.refusalOfTaskWith("files: [" + "a/".repeat(2_049) + "]"))
                .isEqualTo("3:11: this takes one path over the limit of 4,096 characters");
    }

    @Test
    public void aSmallHeapRefusesWhatItCannotHoldAndSaysHowToGetMore() throws Exception {
        List<String> files = new ArrayList<>();
        for (Path file :
                List.of(
                        workspace.write("tasks.yaml", "tasks: [{id: a, each: 1000000}]"),
                        workspace.write(
                                "edges.yaml",
                                "tasks: [{id: a, each: 2000}, {id: b, each: 2000, inputs: [a]}]"),
                        workspace.write(
                                "texts.yaml",
                                LONG_PARAMETER
                                        + "tasks: [{id: a, each: 2000, env: {A: \"${p}${item}\"}}]"),
                        workspace.write(
                                "merges.yaml",
                                "x-0: &a0 {}\n"
                                        + lines(
                                                3_000,
                                                i ->
                                                        "x-%d: &a%d {<<: *a%d, k%d: v}"
                                                                .formatted(i, i, i - 1, i))),
                        workspace.write("values.json", "[" + "0,".repeat(1_000_000) + "]"),
                        workspace.write("bytes.yaml", "#\n".repeat(10_000_000)),
                        workspace.write("trace.csv", "h,1,5" + ",1".repeat(1_000_000)))) {
            files.add(file.toString());
        }

        assertThat(SmallHeap.read(files))
                .hasSameSizeAs(files)
                .allMatch(
                        line ->
                                line.matches(
                                        "/.*: this is too large for Java's heap of \\d+ MB; .* JDK_JAVA_OPTIONS=-Xmx\\d+m"));
    }

    @Test
    public void aSmallHeapReadsOrdinaryJobsAndTellsAnEndlessFileByItsSize() throws Exception {
        Path job =
                workspace.write("job.yaml", "tasks: [{id: a, each: 10000}, {id: b, inputs: [a]}]");

        assertThat(SmallHeap.read(List.of("/dev/zero", job.toString())))
                .containsExactly("/dev/zero: the file is over the limit of 128 MiB", "read");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(line)
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
