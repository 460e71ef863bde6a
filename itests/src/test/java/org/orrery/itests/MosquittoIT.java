package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Clusters on a Mosquitto of the test's own, which asks for a login. */
@Category(Heavy.class)
public class MosquittoIT {
    private static final String PASSWORD = "p@ss+word";
    private static final String CHAIN =
            """
            tasks:
              - {id: a, nodes: [n1], run: env > out/env}
              - {id: b, nodes: [%s], inputs: [a], run: cp in/a/env out}
            """;

    @Rule public final User user = new User();
    @Rule public final User neighbour = new User();

    private Process mosquitto;
    private Path program;
    private int port;

    @Before
    public void startMosquitto() throws Exception {
        program = Checkout.program("mosquitto");
        port = LoopbackPorts.free();
        File logins = user.newFile();
        assertThat(
                        new ProcessBuilder(
                                        "mosquitto_passwd",
                                        "-b",
                                        logins.toString(),
                                        "fleet",
                                        PASSWORD)
                                .start()
                                .waitFor())
                .isZero();
        user.write(
                "mosquitto.conf",
                "listener %d 127.0.0.1\npassword_file %s\nuser %s\n"
                        .formatted(port, logins, System.getProperty("user.name")));
        launch();
    }

    private void launch() throws IOException {
        mosquitto =
                new ProcessBuilder(program.toString(), "-c", user.path("mosquitto.conf").toString())
                        .redirectErrorStream(true)
                        .redirectOutput(user.path("mosquitto.log").toFile())
                        .start();
        Checkout.await("Mosquitto runs", () -> user.read("mosquitto.log").contains(" running"));
    }

    @After
    public void stopMosquitto() throws InterruptedException {
        if (mosquitto != null) {
            mosquitto.destroy();
            mosquitto.waitFor();
        }
    }

    @Test
    public void twoClustersShareItWithoutHearingEachOther() throws Exception {
        user.export("ORRERY_BROKER_USER", "fleet");
        user.export("ORRERY_BROKER_PASSWORD", PASSWORD);
        user.json("up", "--nodes", "2", "--broker", "tcp://127.0.0.1:" + port);
        neighbour.json(
                "up", "--nodes", "1", "--broker", "mqtt://fleet:p%40ss+word@127.0.0.1:" + port);

        user.json("wait", user.submit(CHAIN.formatted("n2")), "--out", "o");
        neighbour.json("wait", neighbour.submit(CHAIN.formatted("n1")));

        assertThat(user.read("o/b/env")).contains("ORRERY_TASK=a").doesNotContain(PASSWORD);
        assertThat(neighbour.json("status").get("nodes")).hasSize(1);
        assertThat(
                        user.read("mosquitto.log")
                                .lines()
                                .filter(line -> line.contains("New client connected")))
                .hasSizeGreaterThanOrEqualTo(3);

        neighbour.json("down");
        stopMosquitto();
        assertThat(neighbour.type("up").expect(3).err())
                .contains("127.0.0.1:" + port + " does not answer");
        neighbour.json("up", "--broker", "embedded");
    }

    @Test
    public void aJobGoesOnWithoutItAndEndsOnceItIsBack() throws Exception {
        user.json("up", "--nodes", "2", "--broker", "tcp://fleet:p%40ss+word@127.0.0.1:" + port);
        Relay relay = new Relay(user, 2, "[n2]");
        relay.awaitGated(1);

        mosquitto.destroyForcibly().waitFor();
        relay.open(1);
        relay.awaitGated(2);
        Checkout.await(
                "status says so",
                () -> user.type("status").out().contains("has no connection to a broker"));
        launch();
        relay.open(2);

        relay.finish();
        assertThat(relay.starts("gated2")).hasSize(1);
    }

    @Test
    public void aWrongLoginIsNamedAndLeavesNoNode() throws Exception {
        User.Result result =
                user.type("up", "--nodes", "1", "--broker", "tcp://fleet:wrong@127.0.0.1:" + port)
                        .expect(3);

        assertThat(result.err()).contains("login").doesNotContain("wrong@");
        assertThat(user.processes()).isEmpty();
    }
}
