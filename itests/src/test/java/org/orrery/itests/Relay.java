package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/**
 * A job of diamonds in a row, whose tasks never write the same twice. Each passes on the tokens
 * that it read and adds its own, so the result shows which attempts it descends from. One task of
 * each diamond waits at a gate, while a test strikes.
 */
final class Relay {
    private static final String SCRIPT =
            """
        echo "$ORRERY_TASK $ORRERY_NODE $$" >> "$HOME/starts"
        until [ -z "$GATE" ] || [ -e "$HOME/$GATE" ]; do sleep 0.2; done
        { cat in/*/tokens; echo "$ORRERY_TASK $(cat /proc/sys/kernel/random/uuid)"; } | sort -u > out/tokens
        """;

    private final User user;
    private final int stages;
    private final String id;
    private final User.Started wait;

    /**
     * Submits it, and has one {@code wait} follow it to its end. Its tasks keep to {@code nodes}, a
     * YAML list.
     */
    Relay(User user, int stages, String nodes) throws Exception {
        this.user = user;
        this.stages = stages;
        user.write("relay.sh", SCRIPT);
        user.write("starts", "");
        StringBuilder job =
                new StringBuilder(
                        "x-task: &task {run: sh relay.sh, files: [relay.sh], nodes: "
                                + nodes
                                + "}\ntasks:\n- {id: join0, <<: *task}\n");
        for (int stage = 1; stage <= stages; stage++) {
            job.append(
                    """
                - {id: gated%1$d, inputs: [join%2$d], env: {GATE: gate%1$d}, <<: *task}
                - {id: free%1$d, inputs: [join%2$d], <<: *task}
                - {id: join%1$d, inputs: [gated%1$d, free%1$d], <<: *task}
                """
                            .formatted(stage, stage - 1));
        }
        id = user.submit(job.toString());
        wait = user.start("wait", id, "--out", "relay");
    }

    String id() {
        return id;
    }

    /** Every start of a task so far, in order. */
    List<Start> starts(String task) throws IOException {
        return user.read("starts")
                .lines()
                .map(line -> line.split(" ", -1))
                .filter(words -> words.length == 3 && words[0].equals(task))
                .map(words -> new Start(words[1], words[2]))
                .toList();
    }

    /** Waits until the gated task of a stage runs on another node than these. */
    Start awaitGated(int stage, String... notOn) throws IOException {
        Callable<Optional<Start>> running =
                () ->
                        starts("gated" + stage).stream()
                                .filter(
                                        start ->
                                                !List.of(notOn).contains(start.node())
                                                        && User.isAlive(start.pid()))
                                .findAny();
        return Awaitility.await("stage " + stage)
                .atMost(Checkout.PATIENCE)
                .pollInSameThread()
                .until(running, Optional::isPresent)
                .orElseThrow();
    }

    void open(int stage) throws IOException {
        user.write("gate" + stage, "");
    }

    /**
     * Checks that the result descends from exactly one attempt of each task, and that no attempt
     * lives on.
     */
    void finish() throws Exception {
        wait.finish().expect(0);
        assertThat(
                        user.read("relay/join" + stages + "/tokens")
                                .lines()
                                .map(line -> line.split(" ", -1)[0]))
                .hasSize(1 + 3 * stages)
                .doesNotHaveDuplicates();
        Checkout.await(
                "no attempt lives on",
                () -> user.processes().stream().noneMatch(line -> line.contains("relay.sh")));
    }

    record Start(String node, String pid) {}
}
