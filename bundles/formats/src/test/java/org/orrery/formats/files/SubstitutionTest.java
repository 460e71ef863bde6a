package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.formats.files.Workspace.ids;
import static org.orrery.formats.files.Workspace.mode;

import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;

public class SubstitutionTest {
    private static final String AWKWARD = "it's \"$1\"; \\ ${p}";

    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void fillsInParametersAndItems() throws Exception {
        Job job =
                workspace
                        .jobFile(
                                """
                params: {n: 1, arch: arm64, limit: 5}
                deadline: ${limit}0
                tasks:
                  - id: a
                    each: ${n}
                    nodes: ["n${item}"]
                    needs: ["${arch}"]
                    env: {OUT: "${arch}-${item}", KEPT: "$${HOME} $HOME"}
                    seconds: ${item}
                    secondsOn: {n1: "${limit}"}
                    timeout: ${limit}
                  - {id: b, each: ["${arch}", x]}
                """,
                                Map.of("n", "2"))
                        .job();

        Task second = job.tasks().get(1);
        assertThat(ids(job)).containsExactly("a.1", "a.2", "b.arm64", "b.x");
        assertThat(job.params()).containsEntry("n", "2");
        assertThat(job.deadlineSeconds()).isEqualTo(50);
        assertThat(second.nodes()).containsExactly("n2");
        assertThat(second.timeoutSeconds()).isEqualTo(5);
        assertThat(second.env())
                .isEqualTo(Map.of("item", "2", "OUT", "arm64-2", "KEPT", "${HOME} $HOME"));
        assertThat(mode(job, 1).needs()).containsExactly("arm64");
        assertThat(mode(job, 1).seconds()).isEqualTo(2);
        assertThat(mode(job, 1).secondsOn()).isEqualTo(Map.of("n1", 5.0));
    }

    @Test
    public void aShellStringIsUntouchedAndFindsItsValuesInTheEnvironment() throws Exception {
        Job job = job("'printf \"%s|%s\" \"${item}\" \"${p}\"'", AWKWARD);
        ProcessBuilder shell = new ProcessBuilder(mode(job, 0).command());
        shell.environment().putAll(job.params());
        shell.environment().putAll(job.tasks().get(0).env());

        assertThat(shell.command())
                .containsExactly("/bin/sh", "-c", "printf \"%s|%s\" \"${item}\" \"${p}\"");
        assertThat(shell.start().getInputStream()).hasContent("x|" + AWKWARD);
    }

    @Test
    public void anArgumentTakesAValueWholeAndOnce() throws Exception {
        assertThat(command("[tool, -c, '${p}', '--item=${item}', '${HOME}', '$${p}']", AWKWARD))
                .containsExactly("tool", "-c", AWKWARD, "--item=x", "${HOME}", "${p}");
    }

    @Test
    public void aScriptInAnArgumentVectorIsUntouchedButItsArgumentsAreNot() throws Exception {
        for (String shell :
                List.of(
                        "sh, -c",
                        "/bin/bash, -lc",
                        "bash, -euo, pipefail, -c",
                        "bash, -c, -o, pipefail",
                        "bash, --norc, -c, --",
                        "timeout, 5, env, A=1, dash, -e, -c",
                        "'${shell}', -c")) {
            assertThat(command("[" + shell + ", 'echo ${HOME} ${p} $${p}', _, '${p}']", "v"))
                    .as(shell)
                    .endsWith("echo ${HOME} ${p} $${p}", "_", "v");
        }
        assertThat(command("[sh, -c, '${p}', _]", "-x")).containsExactly("sh", "-c", "${p}", "_");
    }

    @Test
    public void theArgumentsOfAScriptFileAreFilledIn() throws Exception {
        assertThat(command("[sh, '${item}.sh', -c, '${p}']", "v"))
                .containsExactly("sh", "x.sh", "-c", "v");
    }

    @Test
    public void refusesUnknownNames() throws Exception {
        assertThat(workspace.refusal("params: {model: a}\ntasks: [{id: a, needs: ['${modle}']}]"))
                .isEqualTo("2:25: unknown parameter 'modle'; did you mean 'model'?");
        assertThat(workspace.refusalOfTaskWith("env: {PATH: '${PATH}:bin'}"))
                .contains("write $${...}");
        assertThat(workspace.refusalOfTaskWith("nodes: ['${item}']"))
                .contains("a task with 'each'");
    }

    @Test
    public void refusesOverridesThatNothingDeclares() throws Exception {
        String job = "tasks: [{id: a}]\nparams: {model: a}";
        assertThat(workspace.refusal(job, Map.of("modl", "b")))
                .isEqualTo(
                        "2:9: --set names 'modl', which is not in 'params'; did you mean 'model'?");
        assertThat(workspace.refusal(job, Map.of("size", "b"))).endsWith("this job has model");
        assertThat(workspace.refusal(job, Map.of("model", "\0"))).contains("NUL");
        assertThat(workspace.refusal("tasks: [{id: a}]", Map.of("size", "b")))
                .endsWith("this job has none");
    }

    private List<String> command(String run, String value) throws Exception {
        return mode(job(run, value), 0).command();
    }

    private Job job(String run, String value) throws Exception {
        return workspace
                .jobFile(
                        "params: {p: , shell: zsh}\ntasks: [{id: a, each: [x], run: " + run + "}]",
                        Map.of("p", value))
                .job();
    }
}
