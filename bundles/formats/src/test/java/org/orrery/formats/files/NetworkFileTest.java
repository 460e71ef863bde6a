package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.NetworkFile;
import org.orrery.formats.files.kinds.UserFile;

public class NetworkFileTest {
    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void readsNodesAndLinks() throws Exception {
        Path file =
                workspace.write(
                        "net.yaml",
                        """
                nodes:
                  - id: 01
                  - {id: n2, speed: 1.5, slots: 0, memory: 8e9, labels: [os=linux], devices: {gpu: 2}}
                  - id: apart
                links:
                  - {between: [n2, 01], bytesPerSecond: 1250000}
                """);

        NetworkFile read = NetworkFile.read(file);

        Resources usual = new Resources(1, Resources.UNLIMITED_MEMORY, Map.of());
        assertThat(read.network().nodes())
                .containsExactly(
                        new Node("01", 1, usual, Set.of()),
                        new Node(
                                "n2",
                                1.5,
                                new Resources(0, 8_000_000_000L, Map.of("gpu", 2)),
                                Set.of("os=linux")),
                        new Node("apart", 1, usual, Set.of()));
        assertThat(read.network().links()).containsExactly(new Link("n2", "01", 1_250_000));
        assertThat(read.refusal("apart", "cut off")).hasMessage(file + ":4:9: cut off");
    }

    @Test
    public void refusesBadNodes() throws Exception {
        assertThat(workspace.refusal("nodes: []")).isEqualTo("1:8: 'nodes' is empty");
        assertThat(workspace.refusal("nodes:\n- id: a\n- id: a"))
                .isEqualTo("3:7: duplicate node id 'a': the first is on line 2");
        assertThat(workspace.refusal("nodes:\n- id: a=b"))
                .isEqualTo("2:7: 'a=b' cannot be a node's id: it holds '='");
        assertThat(workspace.refusal("nodes:\n- id: a@b"))
                .isEqualTo("2:7: 'a@b' cannot be a node's id: it holds '@'");
        assertThat(workspace.refusal("nodes: [{id: a, labels: ['x,y']}]"))
                .contains("cannot be a label");
        assertThat(workspace.refusal("nodes: [{id: a, slot: 2}]"))
                .endsWith("did you mean 'slots'?");
        for (String speed : List.of("0", "-1", "1e999", "1e-999", "fast")) {
            assertThat(workspace.refusal("nodes: [{id: a, speed: " + speed + "}]"))
                    .startsWith("1:24: 'speed' must be a finite number above 0");
        }
    }

    @Test
    public void refusesBadLinks() throws Exception {
        assertThat(linkRefusal("[n2, n1], bytesPerSecond: 1"))
                .isEqualTo("4:13: duplicate link between 'n2' and 'n1': the first is on line 3");
        assertThat(linkRefusal("[n1, rovre], bytesPerSecond: 1"))
                .isEqualTo("4:18: unknown node 'rovre'; did you mean 'rover'?");
        assertThat(linkRefusal("[n1, n1], bytesPerSecond: 1")).endsWith("'n1' to itself");
        assertThat(linkRefusal("[n1, n2, rover], bytesPerSecond: 1"))
                .contains("must name two nodes");
        assertThat(linkRefusal("[n1, rover], bytesPerSecond: 0")).contains("above 0");
        assertThat(linkRefusal("[n1, rover]")).contains("needs a value for 'bytesPerSecond'");
    }

    @Test
    public void tellsTheKindOfAFileByItsContent() throws Exception {
        Path network = workspace.write("job.yaml", "nodes: [{id: a}]");
        Path job = workspace.write("network.yaml", "tasks: [{id: a}]");

        assertThat(UserFile.read(network, Map.of())).isInstanceOf(NetworkFile.class);
        assertThat(UserFile.read(job, Map.of())).isInstanceOf(JobFile.class);
        assertThatThrownBy(() -> JobFile.read(network, Map.of()))
                .hasMessageEndingWith("expected a job file, but this looks like a network file");
        assertThatThrownBy(() -> NetworkFile.read(job))
                .hasMessageEndingWith("expected a network file, but this looks like a job file");
        assertThat(workspace.refusal(network, Map.of("a", "b"))).contains("no parameters");
        assertThat(workspace.refusal("node: [{id: a}]"))
                .endsWith("in a network; did you mean 'nodes'?");
    }

    @Test
    public void readsWhatGoesWrong() throws Exception {
        Path file =
                workspace.write(
                        "net.yaml",
                        """
                nodes: [{id: a}, {id: b}, {id: c}]
                messages: {loss: 0.1, delay: 0.5}
                faults:
                  - {at: 3, crash: a}
                  - {at: 0, for: 9, cut: [a, b]}
                  - {at: 4, mute: c, from: a}
                """);

        assertThat(NetworkFile.read(file).weather())
                .isEqualTo(
                        new Weather(
                                0.1,
                                0.5,
                                List.of(
                                        new Weather.Fault(
                                                Weather.Kind.CRASH,
                                                3,
                                                null,
                                                List.of("a"),
                                                List.of()),
                                        new Weather.Fault(
                                                Weather.Kind.CUT,
                                                0,
                                                9.0,
                                                List.of("a", "b"),
                                                List.of("c")),
                                        new Weather.Fault(
                                                Weather.Kind.MUTE,
                                                4,
                                                null,
                                                List.of("c"),
                                                List.of("a"))),
                                List.of()));
    }

    @Test
    public void readsLoadsAsListsAndAsTraces() throws Exception {
        workspace.write("owner.csv", "h,1,300,10,20\nh,2,60,50,100\n");
        Path file =
                workspace.write(
                        "net.yaml",
                        """
                nodes: [{id: a}, {id: b}, {id: c, slots: 4}]
                loads:
                  - {node: a, threads: 2}
                  - {node: b, every: 5, threads: [0, 1.5]}
                  - {node: c, trace: owner.csv, series: 2}
                """);

        assertThat(NetworkFile.read(file).weather().loads())
                .containsExactly(
                        new Weather.LoadTrace("a", 1, List.of(2.0)),
                        new Weather.LoadTrace("b", 5, List.of(0.0, 1.5)),
                        new Weather.LoadTrace("c", 60, List.of(2.0, 4.0)));
    }

    @Test
    public void refusesBadLoads() throws Exception {
        workspace.write("owner.csv", "h,1,300,10,20\n");
        Map<String, String> causes =
                Map.of(
                        "{node: n9, threads: 1}", "unknown node 'n9'",
                        "{node: n1}", "exactly one of 'threads' and 'trace'",
                        "{node: n1, threads: [1, 2]}", "needs a value for 'every'",
                        "{node: n1, threads: -1}", "threads from 0",
                        "{node: n1, threads: 1}, {node: n1, threads: 2}", "load of 'n1'",
                        "{node: n1, trace: none.csv}", "none.csv",
                        "{node: n1, trace: owner.csv, series: 2}", "at most 1");
        for (Map.Entry<String, String> each : causes.entrySet()) {
            Path file =
                    workspace.write(
                            "net.yaml", "nodes: [{id: n1}]\nloads: [" + each.getKey() + "]");
            assertThat(workspace.refusal(file, Map.of()))
                    .startsWith("2:")
                    .contains(each.getValue());
        }
    }

    @Test
    public void refusesBadFaults() throws Exception {
        assertThat(faultRefusal("at: 1")).startsWith("2:10: a fault needs exactly one of");
        assertThat(faultRefusal("at: 1, crash: n1, cut: n1")).contains("exactly one of");
        assertThat(faultRefusal("crash: n1")).endsWith("needs a value for 'at'");
        assertThat(faultRefusal("at: 1, freeze: [rovre]")).endsWith("did you mean 'rover'?");
        assertThat(faultRefusal("at: 1, cut: []")).endsWith("'cut' is empty");
        assertThat(faultRefusal("at: 1, crash: n1, from: 5")).contains("'from' goes only with");
        assertThat(faultRefusal("at: 1, cut: n1, from: [n1]")).endsWith("'n1' is on both sides");
        assertThat(workspace.refusal("nodes: [{id: a}]\nmessages: {loss: 5}"))
                .contains("a chance from 0 to below 1");
    }

    private String faultRefusal(String fault) throws IOException {
        return workspace.refusal("nodes: [{id: n1}, {id: rover}]\nfaults: [{" + fault + "}]");
    }

    private String linkRefusal(String second) throws IOException {
        return workspace.refusal(
                """
                nodes: [{id: n1}, {id: n2}, {id: rover}]
                links:
                - {between: [n1, n2], bytesPerSecond: 5}
                - {between: %s}
                """
                        .formatted(second));
    }
}
