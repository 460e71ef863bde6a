package org.orrery.transport.broker.internal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Test;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;
import org.orrery.transport.mqtt.internal.MqttBus;
import org.orrery.transport.mqtt.internal.MqttSettings;
import org.osgi.util.converter.Converters;

/** The broker, as the MQTT plug-in meets it. */
public class EmbeddedBrokerTest {
    private static final Identity.Login LOGIN = new Identity.Login("member", "secret");

    // Shared, because a broker takes two seconds to stop.
    private static int sharedPort;
    private static EmbeddedBroker shared;

    private final List<MqttBus> buses = new ArrayList<>();

    @BeforeClass
    public static void startBroker() throws IOException {
        sharedPort = freePort();
        shared = broker(sharedPort);
    }

    @AfterClass
    public static void stopBroker() {
        shared.close();
    }

    @After
    public void closeBuses() {
        buses.forEach(MqttBus::close);
    }

    @Test
    public void carriesTheLargestMessageUnderAnyNodeId() throws Exception {
        Client mapper = new Client(new Member("big", "ｎ1", LOGIN), sharedPort).awaitConnection();
        Client worker = new Client(new Member("big", "n2", LOGIN), sharedPort).awaitConnection();
        byte[] map = new byte[MessageBus.MAX_PAYLOAD_BYTES];
        new Random(1).nextBytes(map);

        mapper.bus.publish("map/ｎ1", MessageBus.Reach.ONE, map);

        Message message = worker.nextMessage();
        assertThat(message.topic()).isEqualTo("map/ｎ1");
        assertThat(Arrays.mismatch(message.payload(), map)).isEqualTo(-1);
    }

    @Test
    public void keepsClustersApartEvenWithEqualNodeIds() throws Exception {
        Client ours = new Client(new Member("a", "n1", LOGIN), sharedPort).awaitConnection();
        Client theirs = new Client(new Member("b", "n1", LOGIN), sharedPort).awaitConnection();

        theirs.bus.publish("map/theirs", MessageBus.Reach.ONE, new byte[1]);
        assertThat(theirs.nextMessage().topic()).isEqualTo("map/theirs");
        ours.bus.publish("map/ours", MessageBus.Reach.ONE, new byte[1]);

        assertThat(ours.nextMessage().topic()).isEqualTo("map/ours");
    }

    @Test
    public void admitsOnlyTheClustersLogin() throws Exception {
        for (Identity.Login login :
                Arrays.asList(
                        null,
                        new Identity.Login("member", "guess"),
                        new Identity.Login("member", ""),
                        new Identity.Login("stranger", "secret"))) {
            var client = new Client(new Member("c", "n1", login), sharedPort);

            assertThat(client.nextChange()).endsWith("refused this node's login");
        }
    }

    @Test
    public void aClusterWithoutALoginAdmitsNobody() {
        var door = new MembersOnly(new Member("c", "n1", null));

        assertThat(door.checkValid("client", null, null)).isFalse();
    }

    @Test
    public void aNodeJoinsALateBrokerAndRejoinsARestartedOne() throws Exception {
        int port = freePort();
        var client = new Client(new Member("late", "n1", LOGIN), port);
        assertThat(client.nextChange()).startsWith("nothing is listening");

        EmbeddedBroker late = broker(port);
        try {
            client.awaitConnection();
            late.configure(settings(BrokerSettings.class, Map.of("port", port)));
            client.awaitConnection();
            client.bus.publish("map/again", MessageBus.Reach.ONE, new byte[1]);

            assertThat(client.nextMessage().topic()).isEqualTo("map/again");
        } finally {
            late.close();
        }
    }

    @Test
    public void namesAPortThatIsTaken() {
        assertThatIOException()
                .isThrownBy(() -> broker(sharedPort))
                .withMessageStartingWith("the broker cannot listen on 127.0.0.1:" + sharedPort);
    }

    private static EmbeddedBroker broker(int port) throws IOException {
        return new EmbeddedBroker(
                new Member("c", "n1", LOGIN),
                settings(BrokerSettings.class, Map.of("port", port)),
                () -> false);
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static <T> T settings(Class<T> type, Map<String, ?> values) {
        return Converters.standardConverter().convert(values).to(type);
    }

    private record Message(String topic, byte[] payload) {}

    private final class Client implements MessageBus.Listener {
        private final BlockingQueue<String> changes = new LinkedBlockingQueue<>();
        private final BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
        private final MqttBus bus;

        Client(Identity identity, int port) {
            Map<String, ?> values = Map.of("urls", "tcp://127.0.0.1:" + port);
            bus = new MqttBus(identity, settings(MqttSettings.class, values));
            buses.add(bus);
            bus.subscribe("map/+", MessageBus.Reach.ONE, this);
        }

        Client awaitConnection() throws InterruptedException {
            String change;
            do {
                change = nextChange();
                assertThat(change).isNotNull();
            } while (!change.equals("connected"));
            return this;
        }

        String nextChange() throws InterruptedException {
            return changes.poll(30, SECONDS);
        }

        Message nextMessage() throws InterruptedException {
            return messages.poll(30, SECONDS);
        }

        @Override
        public void received(String topic, byte[] payload) {
            messages.add(new Message(topic, payload));
        }

        @Override
        public void connected() {
            changes.add("connected");
        }

        @Override
        public void disconnected(String reason) {
            changes.add(reason);
        }
    }

    private record Member(String cluster, String node, Identity.Login brokerLogin)
            implements Identity {
        @Override
        public String authorization() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean admits(String authorization) {
            throw new UnsupportedOperationException();
        }
    }
}
