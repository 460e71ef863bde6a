package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.orrery.formats.files.Workspace.mode;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Device;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.formats.files.kinds.NetworkFile;

public class ModesTest {
    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void aModeTakesFromItsTaskWhatItDoesNotSet() throws Exception {
        workspace.write("sar.sh", "");
        workspace.write("sar.bin", "");
        Job job =
                workspace.job(
                        """
        tasks:
          - id: radar
            run: [./sar.sh]
            files: [sar.sh]
            needs: [linux]
            devices: {gpu: 1, tpu: 0}
            seconds: 600
            secondsOn: {n1: 500}
            grace: 20
            modes:
              - {name: plain}
              - {cpu: 2, fpga: 1, seconds: 20, bitstream: sar.bin, run: [fast], needs: [], devices: {}, slots: 2}
        """);

        assertThat(job.tasks().get(0).modes())
                .containsExactly(
                        new Mode(
                                "plain",
                                1,
                                0,
                                null,
                                List.of("./sar.sh"),
                                List.of("sar.sh"),
                                List.of("linux"),
                                new Resources(1, 0, Map.of("gpu", 1)),
                                600.0,
                                Map.of("n1", 500.0),
                                0),
                        new Mode(
                                "cpu=2,fpga=1",
                                3,
                                1,
                                "sar.bin",
                                List.of("fast"),
                                List.of("sar.sh", "sar.bin"),
                                List.of(),
                                new Resources(2, 0, Map.of()),
                                20.0,
                                Map.of(),
                                0));
        assertThat(job.tasks().get(0).graceSeconds()).isEqualTo(20);
    }

    @Test
    public void countsAndBitstreamsMayBeParameters() throws Exception {
        Path other = workspace.write("elsewhere/v2.bin", "");
        Job job =
                workspace
                        .jobFile(
                                """
        params: {width: 2, design: v1.bin, votes: 3}
        tasks:
          - {id: a, modes: [{cpu: "${width}", fpga: 1, bitstream: "${design}"}]}
          - {id: b, replicas: "${votes}"}
        """,
                                Map.of("width", "4", "design", other.toString()))
                        .job();

        assertThat(mode(job, 0).members()).isEqualTo(5);
        assertThat(mode(job, 0).bitstream()).isEqualTo("v2.bin");
        assertThat(job.tasks().get(1).replicas()).isEqualTo(3);
    }

    @Test
    public void aBitstreamThatIsNoFileIsNamed() throws Exception {
        workspace.write("designs/one", "");

        assertThat(workspace.refusalOfTaskWith("modes: [{fpga: 1, bitstream: sar.bin}]"))
                .startsWith("3:32: ")
                .contains("sar.bin");
        assertThat(workspace.refusalOfTaskWith("modes: [{fpga: 1, bitstream: designs}]"))
                .isEqualTo("3:32: 'bitstream' must be a file, but 'designs' is a folder");
        assertThat(workspace.refusalOfTaskWith("modes: [{cpu: 1, bitstream: designs/one}]"))
                .endsWith("'bitstream' is for a mode with 'fpga: 1' or more");
    }

    @Test
    public void aModeThatCouldNeverRunIsRefused() throws Exception {
        assertThat(workspace.refusalOfTaskWith("modes: [{cpu: 0}]"))
                .isEqualTo("3:11: a mode needs a node: 'cpu' and 'fpga' add up to 0");
        assertThat(workspace.refusalOfTaskWith("modes: [{cpu: 3}]\n  nodes: [n1, n2]"))
                .isEqualTo("3:11: mode cpu=3 needs 3 nodes, but the task's 'nodes' names only 2");
        assertThat(workspace.refusalOfTaskWith("modes: [{cpu: 2}]\n  replicas: 3"))
                .startsWith("3:11: mode cpu=2 is a gang, which cannot have 'replicas'");
    }

    @Test
    public void refusesValuesOfTheWrongTypeOrRange() throws Exception {
        for (String line :
                List.of(
                        "modes: []",
                        "modes: 3",
                        "modes: [3]",
                        "modes: [{cpu: -1}]",
                        "modes: [{cpu: 1.5}]",
                        "modes: [{fpga: yes}]",
                        "devices: [gpu]",
                        "devices: {gpu: -1}",
                        "replicas: 0",
                        "replicas: 4",
                        "grace: -1")) {
            assertThat(workspace.refusalOfTaskWith(line)).as(line).startsWith("3:");
        }
        assertThat(workspace.refusalOfTaskWith("modes: [{cpus: 2}]"))
                .endsWith("unknown key 'cpus' in a mode; did you mean 'cpu'?");
    }

    @Test
    public void aNetworksFpgasTakeTheirNodesTimeToLoad() throws Exception {
        Path file =
                workspace.write(
                        "net.yaml",
                        "nodes: [{id: a, devices: {fpga: 2}, reconfigureSeconds: 0.4}]");

        assertThat(NetworkFile.read(file).network().nodes().get(0).devices())
                .extracting(Device::kind, Device::loadSeconds)
                .containsExactly(tuple("fpga", 0.4), tuple("fpga", 0.4));
    }
}
