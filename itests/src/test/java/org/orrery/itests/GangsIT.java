package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Gangs, preemption, FPGAs and votes on a standing cluster of three nodes. */
@Category(Heavy.class)
public class GangsIT {
    @ClassRule public static final User USER = new User();

    private static final Path EDGES = Checkout.ROOT.resolve("examples/edges");

    @BeforeClass
    public static void up() throws Exception {
        USER.write(
                "net.yaml",
                "nodes: [{id: n1, devices: {gpu: 2}}, {id: n2, devices: {fpga: 1}}, {id: n3}]");
        USER.json("up", "--network", "net.yaml");
    }

    @After
    public void putBackTheScheduler() throws Exception {
        USER.json("scheduler", "search");
    }

    @Test
    public void aGangTalksAndRunsAgainInANarrowerModeWhenAMemberIsLost() throws Exception {
        String id =
                USER.json(
                                "submit",
                                USER.write(
                                        "ring.yaml",
                                        """
        params: {java: "", classes: ""}
        tasks:
          - id: ring
            modes: [{cpu: 3, seconds: 100}, {cpu: 2, seconds: 200}]
            run: |
              heard=$("$java" -cp "$classes" org.orrery.itests.Ring)
              echo "$heard $$" > "$HOME/$ORRERY_MODE.$ORRERY_NODE"
              [ "$ORRERY_SIZE" = 2 ] || exec sleep 1000
              echo "$ORRERY_NODE heard $heard" > "out/$ORRERY_RANK"
        """),
                                "--set",
                                "java=" + Path.of(System.getProperty("java.home"), "bin/java"),
                                "--set",
                                "classes=" + Checkout.ROOT.resolve("itests/target/test-classes"))
                        .get("id")
                        .asText();
        List<String[]> members = new ArrayList<>();
        for (String node : List.of("n1", "n2", "n3")) {
            members.add(USER.awaitLine("cpu=3." + node).split(" "));
        }
        assertThat(members).extracting(words -> words[0]).containsExactly("n3", "n1", "n2");

        USER.kill("n3");
        try {
            USER.json("wait", id, "--out", "ring");

            assertThat(USER.read("ring/ring/0") + USER.read("ring/ring/1"))
                    .isEqualTo("n1 heard n2\nn2 heard n1\n");
            assertThat(members.subList(0, 2)).noneMatch(words -> User.isAlive(words[1]));
        } finally {
            USER.json("up");
        }
        Checkout.await("the lost member is ended too", () -> !User.isAlive(members.get(2)[1]));
    }

    @Test
    public void aPreemptedTaskResumesOnAnotherNodeFromWhatItCommitted() throws Exception {
        USER.json("scheduler", "gang-preempt");
        String low =
                USER.submit(
                        """
        priority: low
        tasks:
          - id: count
            seconds: 1000
            grace: 100
            run: |
              if [ "$ORRERY_ATTEMPT" = 2 ]; then exec cp -R "$ORRERY_CHECKPOINT/." out; fi
              cd "$ORRERY_CHECKPOINT"
              trap 'echo stopped > last.tmp; mv last.tmp last; echo ha > half; exit 1' TERM
              echo 17 > count.tmp; mv count.tmp count
              echo "$ORRERY_NODE" > "$HOME/low"
              while :; do sleep 0.1; done
        """);
        String node = USER.awaitLine("low");
        String high =
                USER.submit(
                        "{priority: high, tasks: [{id: urgent, nodes: [%s], seconds: 1000, run: sleep 1000}]}"
                                .formatted(node));

        JsonNode task = USER.json("wait", low, "--out", "resumed").at("/tasks/0");
        assertThat(USER.task(high, "urgent").get("state").asText()).isEqualTo("running");
        USER.json("cancel", high);

        assertThat(task.get("node").asText()).isNotEqualTo(node);
        assertThat(USER.path("resumed/count").toFile().list())
                .containsExactlyInAnyOrder("count", "last");
        assertThat(USER.read("resumed/count/count")).isEqualTo("17\n");
    }

    @Test
    public void theBoardGivesTheCpusImageEvenThroughAnUpset() throws Exception {
        Checkout.require(USER.node("n2").at("/devices/0/fault").isNull(), "iverilog");
        assertThat(filterInto("board")).isEqualTo("fpga=1");

        for (String file : List.of("scene.awk", "sobel.awk", "sobel.v")) {
            Files.copy(EDGES.resolve(file), USER.path(file));
        }
        String struck =
                USER.submit(
                        Files.readString(EDGES.resolve("job.yaml"))
                                // Times are learnt by now, and no load on n2 may outweigh them.
                                .replace("seconds: 10\n", "seconds: 10000\n")
                                .replace(
                                        "run: '\"",
                                        "run: '[ $ORRERY_ATTEMPT != 1 ] || \"$ORRERY_DEVICE\" upset; \""));
        JsonNode history = USER.json("wait", struck, "--out", "upset").at("/tasks/1/history");
        assertThat(history.at("/0/outcome/failure").asText()).contains("an upset was found");
        assertThat(history.at("/1/mode").asText()).isEqualTo("fpga=1");
        Checkout.await(
                "the upset is counted", () -> USER.node("n2").at("/devices/0/upsets").asInt() == 1);

        USER.type("console", "--node", "n2", "feature:uninstall orrery-adapter-icarus").expect(0);
        Checkout.await("the board has gone", () -> USER.node("n2").get("devices").isEmpty());
        assertThat(filterInto("cpu")).isEqualTo("cpu=1");

        byte[] image = Files.readAllBytes(USER.path("cpu/filter/edges.pgm"));
        assertThat(image).hasSizeGreaterThan(160 * 120).contains((byte) 0, (byte) 255);
        assertThat(USER.path("board/filter/edges.pgm")).hasBinaryContent(image);
        assertThat(USER.path("upset/filter/edges.pgm")).hasBinaryContent(image);
    }

    @Test
    public void theEdgeFilterRefusesAnImageOfAnotherFormat() throws Exception {
        USER.write("text.pgm", "P2 1 1 255\n0\n");
        String job = EDGES.resolve("job.yaml").toString();

        String id = USER.json("submit", job, "--set", "image=text.pgm").get("id").asText();
        USER.type("wait", id).expect(1);

        assertThat(USER.type("logs", id, "scene").toString())
                .contains("text.pgm is not a binary PGM");
    }

    @Test
    public void aNodeThatFlipsABitIsOutvotedNamedAndSetAsideUntilItIsRestored() throws Exception {
        String id =
                USER.submit(
                        """
        tasks:
          - id: sum
            each: 3
            replicas: 3
            seconds: 100
            run: if [ "$ORRERY_NODE" = n1 ]; then echo 43; else echo 42; fi > out/x
          - {id: use, inputs: [sum], run: cat in/*/x > out/all}
        """);
        USER.json("wait", id, "--out", "vote");

        try {
            assertThat(USER.read("vote/use/all")).isEqualTo("42\n42\n42\n");
            assertThat(USER.type("job", id).out()).contains("n1 was outvoted");
            assertThat(USER.type("status").out())
                    .contains("n1 takes no new work: it was outvoted 3 times");
        } finally {
            USER.json("restore", "n1");
        }
        USER.json("wait", USER.submit("tasks: [{id: a, nodes: [n1], run: 'true'}]"));
    }

    @Test
    public void switchingSchedulersUnderLoadLosesAndRepeatsNothing() throws Exception {
        String id =
                USER.submit(
                        """
        x-logged: &logged
          seconds: 100
          run: echo "$ORRERY_TASK$ORRERY_RANK" >> "$HOME/starts"; sleep 0.5
        tasks:
          - {id: small, each: 45, <<: *logged}
          - {id: wide, each: 5, inputs: ["small.${item}"], modes: [{cpu: 2}], <<: *logged}
        """);
        for (int turn = 0; turn < 6; turn++) {
            USER.json("scheduler", turn % 2 == 0 ? "gang-olb" : "heft");
        }
        USER.json("wait", id);

        assertThat(USER.read("starts").lines()).doesNotHaveDuplicates().hasSize(45 + 5 * 2);
    }

    @Test
    public void devicesAreHandedOutAndThoseThatNoNodeHasAreNamed() throws Exception {
        User.Result submitted =
                USER.type(
                                "submit",
                                USER.write(
                                        "devices.yaml",
                                        """
        tasks:
          - {id: known, devices: {gpu: 2}, run: echo "$ORRERY_DEVICE" > "$HOME/gpus"}
          - {id: unknown, devices: {tpu: 1}, run: 'true'}
          - {id: vast, modes: [{cpu: 7}], run: 'true'}
        """))
                        .expect(0);
        String id = submitted.out().strip();

        assertThat(USER.awaitLine("gpus")).isEqualTo("0,1");
        assertThat(List.of(submitted.err(), USER.type("explain", id).out()))
                .allSatisfy(
                        text ->
                                assertThat(text)
                                        .contains(
                                                "no device 'tpu'", "mode cpu=7: it needs 7 nodes"));
        USER.json("cancel", id);
    }

    /** Runs the edges example, and returns the mode that its filter ran in. */
    private static String filterInto(String folder) throws Exception {
        String id = USER.json("submit", EDGES.resolve("job.yaml").toString()).get("id").asText();
        return USER.json("wait", id, "--out", folder).at("/tasks/1/history/0/mode").asText();
    }
}
