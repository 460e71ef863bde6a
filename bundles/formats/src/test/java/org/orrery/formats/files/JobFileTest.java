package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.orrery.formats.files.Workspace.ids;
import static org.orrery.formats.files.Workspace.mode;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.formats.files.kinds.JobFile;

public class JobFileTest {
    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void readsEveryKey() throws Exception {
        workspace.write("detect.py", "");
        Job job =
                workspace.job(
                        """
                name: survey
                priority: High
                deadline: 120
                params: {model: small}
                tasks:
                  - id: grab
                  - id: detect
                    inputs: [{from: grab, file: ./a.jpg, bytes: 4e6}]
                    run: python3 detect.py "$model"
                    files: [detect.py]
                    nodes: [n1, n2]
                    needs: [python]
                    slots: 2
                    memory: 5000000000
                    env: {MODE: fast}
                    seconds: 12.5
                    secondsOn: {n1: 9}
                    retries: 3
                    timeout: 300
                    keep: true
                """);

        assertThat(job.name()).isEqualTo("survey");
        assertThat(job.priority()).isEqualTo(Priority.HIGH);
        assertThat(job.deadlineSeconds()).isEqualTo(120);
        assertThat(job.params()).isEqualTo(Map.of("model", "small"));
        assertThat(job.files()).isEmpty();
        Mode mode =
                new Mode(
                        1,
                        List.of("/bin/sh", "-c", "python3 detect.py \"$model\""),
                        List.of("detect.py"),
                        List.of("python"),
                        new Resources(2, 5_000_000_000L, Map.of()),
                        12.5,
                        Map.of("n1", 9.0));
        assertThat(job.tasks().get(1))
                .isEqualTo(
                        new Task(
                                "detect",
                                null,
                                List.of(new Input("grab", "a.jpg", 4_000_000)),
                                List.of(mode),
                                List.of("n1", "n2"),
                                Map.of("MODE", "fast"),
                                3,
                                300.0,
                                true));
    }

    @Test
    public void absentEmptyAndNullKeysGetTheDefaults() throws Exception {
        Mode mode =
                new Mode(1, List.of(), List.of(), List.of(), Resources.ONE_SLOT, null, Map.of());
        Task task =
                new Task("a", null, List.of(), List.of(mode), List.of(), Map.of(), 0, null, false);
        Job expected = new Job("job", Priority.MEDIUM, null, Map.of(), List.of(task), Map.of());

        assertThat(workspace.job("tasks: [{id: a}]")).isEqualTo(expected);
        assertThat(workspace.job("params:\ntasks: [{id: a, run: , timeout: null, inputs: ~}]"))
                .isEqualTo(expected);
    }

    @Test
    public void textThatLooksLikeANumberOrABooleanStaysAsTyped() throws Exception {
        Job job =
                workspace.job(
                        """
                params: {v: 1e3, w: ~, x: }
                tasks:
                  - {id: 010, each: [no, 1.10, null], run: true, env: {A: 0x1F}}
                  - {id: null, inputs: [010.no], run: [sleep, 1.0]}
                """);

        assertThat(ids(job)).containsExactly("010.no", "010.1.10", "010.null", "null");
        assertThat(job.params()).isEqualTo(Map.of("v", "1e3", "w", "~", "x", ""));
        assertThat(job.tasks().get(0).env()).containsEntry("A", "0x1F");
        assertThat(mode(job, 0).command()).containsExactly("/bin/sh", "-c", "true");
        assertThat(mode(job, 3).command()).containsExactly("sleep", "1.0");
    }

    @Test
    public void suggestsForAMisspeltKeyOrListsTheKeys() throws Exception {
        assertThat(workspace.refusalOfTaskWith("input: []"))
                .isEqualTo("3:3: unknown key 'input' in a task; did you mean 'inputs'?");
        assertThat(workspace.refusalOfTaskWith("command: ls")).contains("the keys are id, run,");
        assertThat(workspace.refusal("task: []")).endsWith("did you mean 'tasks'?");
        assertThat(workspace.refusalOfTaskWith("inputs: [{form: b}]"))
                .endsWith("did you mean 'from'?");
    }

    @Test
    public void saysWhatThisVersionLacks() throws Exception {
        assertThat(workspace.refusal("buffers: []"))
                .contains("a mission needs a value for 'applications'");
    }

    @Test
    public void refusesValuesOfTheWrongTypeOrRange() throws Exception {
        for (String line :
                List.of(
                        "seconds: -1",
                        "seconds: .inf",
                        "seconds: NaN",
                        "seconds: 1e999",
                        "seconds: 5MB",
                        "seconds: 1m30",
                        "seconds: [1]",
                        "timeout: 0",
                        "retries: -1",
                        "retries: 1.5",
                        "slots: 0",
                        "slots: 4294967297",
                        "memory: 4G",
                        "memory: -1",
                        "memory: 1e999999999",
                        "keep: maybe",
                        "inputs: b",
                        "needs: {a: b}",
                        "env: [A]",
                        "run: {a: b}")) {
            String key = line.substring(0, line.indexOf(':'));
            assertThat(workspace.refusalOfTaskWith(line))
                    .startsWith("3:" + (key.length() + 5) + ": '" + key + "' must be ");
        }
        assertThat(workspace.refusal("priority: urgent\ntasks: [{id: a}]"))
                .isEqualTo("1:11: 'priority' must be low, medium or high, but found 'urgent'");
        assertThat(workspace.refusal("name: \"a\\nb\"\ntasks: [{id: a}]"))
                .startsWith("1:7: 'name' must be one line");
    }

    @Test
    public void refusesWhatIsMissing() throws Exception {
        assertThat(workspace.refusal("name: x")).isEqualTo("1:1: a job needs a value for 'tasks'");
        assertThat(workspace.refusal("tasks: []")).isEqualTo("1:8: 'tasks' is empty");
        assertThat(workspace.refusal("tasks:\n- run: ls"))
                .isEqualTo("2:3: a task needs a value for 'id'");
        assertThat(workspace.refusalOfTaskWith("run: ' '")).isEqualTo("3:8: 'run' is empty");
        assertThat(workspace.refusalOfTaskWith("run: []")).contains("must start with the program");
    }

    @Test
    public void refusesNamesThatCannotBeUsed() throws Exception {
        assertThat(workspace.refusal("tasks: [{id: ../a}]"))
                .startsWith("1:14: '../a' cannot be a task's id");
        assertThat(workspace.refusalOfTaskWith("each: [a/b]"))
                .startsWith("3:10: 'a.a/b' cannot be a task's id");
        assertThat(workspace.refusalOfTaskWith("nodes: ['n1,n2']")).contains("it holds ','");
        assertThat(workspace.refusalOfTaskWith("env: {a-b: 1}"))
                .contains("cannot name an environment variable");
        assertThat(workspace.refusalOfTaskWith("env: {ORRERY_NODE: 1}")).contains("is reserved");
        assertThat(workspace.refusal("params: {1st: a}"))
                .contains("cannot name an environment variable");
        assertThat(workspace.refusal("params: {item: a}")).contains("'item' is reserved");
        assertThat(workspace.refusal("tasks: [{id: a, each: 2, env: {item: x}}]"))
                .contains("'item' is reserved");
        assertThat(workspace.refusalOfTaskWith("run: \"a\\0b\""))
                .startsWith("3:8: 'run' holds a NUL");
    }

    @Test
    public void placesLaterErrorsAtTheirTask() throws Exception {
        JobFile file =
                workspace.jobFile("tasks:\n- {id: a, run: ls}\n- {id: b, each: 2}", Map.of());
        Path path = workspace.path("job.yaml");

        assertThat(file.refusal("b.2", "no node can take it"))
                .hasMessage(path + ":3:8: no node can take it");
        assertThatThrownBy(file::requireRunnable)
                .hasMessageStartingWith(path + ":3:8: task 'b.1' has no 'run'");
        workspace.jobFile("tasks: [{id: a, run: ls}]", Map.of()).requireRunnable();
    }
}
