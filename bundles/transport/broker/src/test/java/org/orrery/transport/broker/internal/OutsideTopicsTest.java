package org.orrery.transport.broker.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.security.Roll;
import org.osgi.util.converter.Converters;

/** The broker, as sensors and consumers meet it. */
public class OutsideTopicsTest {
    @ClassRule public static final TemporaryFolder FOLDERS = new TemporaryFolder();

    // Shared, because a broker takes two seconds to stop.
    private static Authority authority;
    private static Holder host;
    private static EmbeddedBroker broker;

    private final List<ScriptedClient> clients = new ArrayList<>();

    @BeforeClass
    public static void startBroker() throws IOException {
        authority = Authority.found(FOLDERS.newFolder().toPath(), Roll.first("lan"));
        host = new Holder(FOLDERS, authority, "n1", Role.CANDIDATE, Holder.freePort());
        broker =
                new EmbeddedBroker(
                        host,
                        Converters.standardConverter()
                                .convert(Map.of("port", host.port))
                                .to(BrokerSettings.class),
                        () -> false);
    }

    @AfterClass
    public static void stopBroker() {
        broker.close();
    }

    @After
    public void closeClients() throws IOException {
        for (ScriptedClient client : clients) {
            client.close();
        }
    }

    @Test
    public void aMessageThatASensorSendsAgainOrRetainsIsPassedOnAsAnyOther() throws IOException {
        ScriptedClient node = client("n2", Role.WORKER);
        assertThat(node.subscribe("data/x", 2)).isEqualTo(1);
        ScriptedClient sensor = client("camera", Role.SENSOR);

        sensor.publish(ScriptedClient.AGAIN, "data/x", "first");
        sensor.publish(ScriptedClient.RETAIN, "data/x", "second");

        assertThat(node.take()).isEqualTo("data/x: first");
        assertThat(node.take()).isEqualTo("data/x: second");
    }

    @Test
    public void aNodeThatIsBehindWithItemsStillGetsBeaconsAndAcknowledgements() throws IOException {
        String beacon = "orrery/" + host.cluster() + "/beacon/n3";
        ScriptedClient node = client("n3", Role.CANDIDATE);
        node.subscribe("data/frames", 1);
        assertThat(node.subscribe(beacon, 0)).isZero();
        ScriptedClient sensor = client("camera", Role.SENSOR);
        for (int i = 0; i < 6; i++) {
            sensor.publish(0, "data/frames", "x".repeat(1 << 20));
        }

        node.offer(0, beacon, "");
        sensor.publish(0, "data/frames", "last");

        assertThat(List.of(node.next(), node.next(), node.next()))
                .extracting(
                        packet ->
                                packet.firstByte() == ScriptedClient.PUBACK
                                        ? "acknowledgement"
                                        : packet.topic())
                .containsExactlyInAnyOrder("data/frames", "acknowledgement", beacon);
    }

    @Test
    public void aLevelNamedRootIsALevelAsAnyOther() throws IOException {
        ScriptedClient node = client("n2", Role.WORKER);
        node.subscribe("root/root/+", 1);
        node.subscribe("data/root", 1);
        node.unsubscribe("data/root");
        ScriptedClient sensor = client("camera", Role.SENSOR);

        for (String topic : List.of("data/root", "root/root_/heat", "root/root/root_")) {
            sensor.publish(0, topic, "21");
        }

        assertThat(node.take()).isEqualTo("root/root/root_: 21");
    }

    private ScriptedClient client(String name, Role role) throws IOException {
        var client = new ScriptedClient(new Holder(FOLDERS, authority, name, role, host.port));
        clients.add(client);
        return client;
    }
}
