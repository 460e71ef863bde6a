package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.orrery.api.model.Digest;

/** Repairs and second tries, on a standing cluster of three nodes. */
@Category(Heavy.class)
public class UpkeepIT {
    @ClassRule public static final User USER = new User();

    @BeforeClass
    public static void up() throws Exception {
        USER.json("up");
    }

    /** Overwrites each blob of a node that holds this text. */
    private static void damage(String node, String text) throws IOException {
        Path blob =
                USER.cluster()
                        .resolve(
                                "nodes/"
                                        + node
                                        + "/state/store/blobs/"
                                        + Digest.of(text.getBytes(UTF_8)));
        Files.delete(blob);
        Files.writeString(blob, "x".repeat(text.length()));
    }

    @Test
    public void retryRunsOnlyTheFailedPartAndExplainSaysWhereAndWhy() throws Exception {
        String id =
                USER.submit(
                        """
            tasks:
              - {id: a, nodes: [n2], run: 'echo a >> "$HOME/ran"; echo 1 > out/x'}
              - {id: b, inputs: [a], run: 'echo b >> "$HOME/ran"; test -e "$HOME/mended" && cp in/a/x out'}
              - {id: c, inputs: [b], run: cp in/b/x out}
            """);
        USER.type("wait", id).expect(1);
        assertThat(USER.type("explain", id).expect(0).out())
                .contains(
                        "attempt 1 on n2 succeeded",
                        "no other node could take it",
                        "ended: exit status 1",
                        "c skipped: it depends on b, which failed");
        USER.write("mended", "");

        USER.json("retry", id);
        USER.json("wait", id, "--out", "retried");

        assertThat(USER.read("retried/c/x")).isEqualTo("1\n");
        assertThat(USER.read("ran").lines()).containsExactly("a", "b", "b");
        assertThat(USER.json("explain", id, "b").at("/tasks/0/history")).hasSize(2);
        assertThat(USER.type("retry", id).expect(2).err()).contains("is done");
    }

    @Test
    public void aTaskGoesOnWithoutALateInputAndTheJobSaysSo() throws Exception {
        String id =
                USER.submit(
                        """
            tasks:
              - {id: drone, each: [n2, gone], nodes: ["${item}"], run: 'true'}
              - {id: fuse, inputs: [{from: drone, wait: 0.5}], run: ls in > out/seen}
            """);

        assertThat(USER.type("wait", id, "--out", "partial").expect(0).out())
                .contains("fuse went without drone.gone");
        assertThat(USER.read("partial/fuse/seen")).isEqualTo("drone.n2\n");
    }

    @Test
    public void aRepeatedSubmissionMakesNoSecondJob() throws Exception {
        USER.write(
                "once.yaml", "params: {n: 1}\ntasks: [{id: a, run: 'echo $n >> \"$HOME/once\"'}]");
        USER.json("submit", "once.yaml", "--id", "once");
        USER.json("wait", "once");

        assertThat(USER.json("submit", "once.yaml", "--id", "once").get("state").asText())
                .isEqualTo("done");
        assertThat(USER.type("submit", "once.yaml", "--id", "once", "--set", "n=2").expect(2).err())
                .contains("another job has the id 'once'");
        assertThat(USER.read("once")).isEqualTo("1\n");
    }

    @Test
    public void aDamagedOutputIsMadeAgainAndADamagedResultComesFromItsOtherNode() throws Exception {
        String id =
                USER.submit(
                        """
            tasks:
              - {id: a, nodes: [n2], run: printf fragile > out/x}
              - {id: gate, nodes: [n2], inputs: [a], run: 'echo > "$HOME/shut"; until [ -e "$HOME/open" ]; do sleep 0.1; done'}
              - {id: b, nodes: [n2], inputs: [a, gate], run: cat in/a/x in/a/x > out/x}
            """);
        USER.awaitLine("shut");
        damage("n2", "fragile");
        USER.write("open", "");
        JsonNode job = USER.json("wait", id);
        assertThat(User.withId(job.get("tasks"), "a").get("attempts").asInt()).isEqualTo(2);

        damage(job.at("/results/0/holders/0/node").asText(), "fragilefragile");
        USER.json("wait", id, "--out", "mended-result");

        assertThat(USER.read("mended-result/b/x")).isEqualTo("fragilefragile");
    }

    @Test
    public void aDrainedNodeHasHandedOverItsFilesAndTakesNoWorkUntilTold() throws Exception {
        String kept = USER.submit("tasks: [{id: a, nodes: [n3], run: echo drained > out/x}]");
        USER.json("wait", kept);

        assertThat(USER.type("drain", "n3").expect(0).out()).contains("can be switched off");

        assertThat(USER.json("job", kept).at("/results/0/holders").findValuesAsText("node"))
                .contains("n1", "n2");
        String held = USER.submit("tasks: [{id: a, nodes: [n3], run: 'true'}]");
        assertThat(USER.type("explain", held, "a").expect(0).out()).contains("n3: it is draining");
        USER.json("drain", "n3", "--undo");
        USER.json("wait", held);
        assertThat(USER.type("drain", "n9").expect(2).err()).contains("the nodes are n1, n2, n3");
    }

    @Test
    public void aNodeWithoutRoomOnItsDiskTakesNoWorkAndSaysSo() throws Exception {
        String setReserve = "config:property-set -p org.orrery.node reserveBytes ";
        USER.type("console", "--node", "n3", setReserve + Long.MAX_VALUE).expect(0);
        String id;
        try {
            Checkout.await(
                    "status says so",
                    () ->
                            USER.type("status")
                                    .out()
                                    .contains("n3 takes no new work: its disk is full"));
            id = USER.submit("tasks: [{id: a, nodes: [n3], run: 'true'}]");
            assertThat(USER.task(id, "a").get("reason").asText()).contains("n3: its disk is full");
        } finally {
            USER.type("console", "--node", "n3", setReserve + 0).expect(0);
        }
        USER.json("wait", id);
    }
}
