package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ServerSocket;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** From {@code init} to {@code revoke}, with a folder on loopback for each machine. */
@Category(Heavy.class)
public class JoinIT {
    @Rule public final User owner = new User();
    @Rule public final User box = new User();
    @Rule public final User other = new User();

    private String invitation(String name) {
        return owner.path(name + ".invite").toString();
    }

    /**
     * The first of three free ports, below those that Linux gives to outgoing connections and up to
     * local nodes.
     */
    private static String freePorts(int from) {
        return Integer.toString(
                IntStream.iterate(from, port -> port + 3)
                        .filter(port -> IntStream.range(port, port + 3).allMatch(JoinIT::isFree))
                        .findFirst()
                        .orElseThrow());
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port)) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    @Test
    public void nodesAndUsersJoinAndAreShutOut() throws Exception {
        owner.call("init").expect(0);
        owner.call(
                        "invite",
                        "n1",
                        "--role",
                        "candidate",
                        "--address",
                        "localhost",
                        "--slots",
                        "0",
                        "--port",
                        freePorts(17_000))
                .expect(0);
        owner.call(
                        "invite",
                        "n2",
                        "--label",
                        "camera",
                        "--device",
                        "gpu=2",
                        "--slots",
                        "3",
                        "--port",
                        freePorts(18_000))
                .expect(0);
        owner.call("invite", "viewer", "--role", "reader").expect(0);
        assertThat(owner.json("join", invitation("n1")).get("mapper").asText()).isEqualTo("n1");
        assertThat(box.json("join", invitation("n2")).get("mapper").asText()).isEqualTo("n1");

        String id =
                owner.submit(
                        "tasks: [{id: a, needs: [camera], devices: {gpu: 2}, slots: 3, run: 'echo $$ > \"$HOME/pid\"; sleep 600'}]");
        String task = box.awaitLine("pid");
        assertThat(other.call("join", invitation("n2")).expect(2).err())
                .contains("a node named n2 is running");
        assertThat(box.call("submit", owner.path("job.yaml").toString()).expect(2).err())
                .contains("n2 has a worker's credential");
        assertThat(box.call("doctor").expect(0).out())
                .contains("it runs version ", "it follows n1", "no other node can take over");

        other.json("join", invitation("viewer"));
        assertThat(other.task(id, "a").get("node").asText()).isEqualTo("n2");
        assertThat(other.call("cancel", id).expect(2).err()).contains("this needs an operator's");
        assertThat(User.isAlive(task)).isTrue();

        owner.call("revoke", "viewer").expect(0);
        assertThat(other.call("status").expect(2).err()).contains("has been revoked");
        owner.call("revoke", "n2").expect(0);
        Checkout.await("n2 has stopped, with its task", () -> box.processes().isEmpty());
        assertThat(owner.json("status").get("nodes")).hasSize(1);
        assertThat(box.call("doctor").expect(1).out())
                .contains("the credential of n2 has been revoked");
    }

    @Test
    public void mistakesAreNamedAndIssueNothing() throws Exception {
        assertThat(owner.call("init", "--link-profile", "wifi").expect(2).err())
                .contains("there are lan, radio");
        assertThat(owner.call("init", "--broker", "tcp://me:hunter2@host").expect(2).err())
                .contains("HOST:PORT")
                .doesNotContain("hunter2");
        owner.call("init", "--broker", "[fd00::9]:8884").expect(0);
        assertThat(owner.call("init").expect(2).err()).contains("holds a cluster already");
        assertThat(owner.call("invite", "n1").expect(2).err()).contains("candidates first");
        assertThat(owner.call("invite", "n1", "--role", "candidate").expect(2).err())
                .contains("needs --address");
        assertThat(
                        owner.call(
                                        "invite",
                                        "n1",
                                        "--role",
                                        "candidate",
                                        "--address",
                                        "10.0.0.1:7443")
                                .expect(2)
                                .err())
                .contains("with no port");
        assertThat(owner.call("invite", "../n1").expect(2).err())
                .contains("cannot be a member's name");

        owner.call(
                        "invite",
                        "n1",
                        "--role",
                        "candidate",
                        "--address",
                        "127.0.0.1",
                        "--port",
                        freePorts(19_000),
                        "--out",
                        "typo")
                .expect(0);
        owner.call("revoke", "n1").expect(0);
        owner.call("invite", "n1", "--role", "candidate", "--address", "::1").expect(0);
        owner.call("invite", "n2").expect(0);
        assertThat(owner.call("invite", "n1", "--role", "reader").expect(2).err())
                .contains("the name n1 is in use");
        assertThat(owner.call("revoke", "n1").expect(2).err())
                .contains("the last node that can be the mapper");
        assertThat(owner.call("revoke", "n9").expect(2).err()).contains("there is no member 'n9'");
        other.call("init").expect(0);
        assertThat(other.call("join", invitation("n1")).expect(2).err())
                .contains("holds another cluster");
    }
}
