package org.orrery.transport.broker.internal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.moquette.broker.subscriptions.Topic;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Identity.Login;
import org.orrery.api.host.Role;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.authority.Authority;
import org.orrery.kit.MessageBusContract;
import org.orrery.security.Credentials;
import org.orrery.security.Roll;
import org.orrery.transport.mqtt.internal.MqttBus;
import org.orrery.transport.mqtt.internal.MqttSettings;
import org.osgi.util.converter.Converters;

/** The broker, as the MQTT plug-in meets it. */
public class EmbeddedBrokerTest extends MessageBusContract {
    @ClassRule public static final TemporaryFolder FOLDERS = new TemporaryFolder();

    // Shared, because a broker takes two seconds to stop.
    private static Authority authority;
    private static Holder host;
    private static EmbeddedBroker shared;

    private final List<MqttBus> buses = new ArrayList<>();

    @BeforeClass
    public static void startBroker() throws IOException {
        authority = Authority.found(FOLDERS.newFolder().toPath(), Roll.first("lan"));
        host = new Holder(authority, "n1", Role.CANDIDATE, freePort());
        shared = broker(host);
    }

    @AfterClass
    public static void stopBroker() {
        shared.close();
    }

    @After
    public void closeBuses() {
        buses.forEach(MqttBus::close);
    }

    private Client client(String name, Role role, String filter) throws IOException {
        return new Client(new Holder(authority, name, role, host.port), filter, null);
    }

    @Test
    public void carriesTheLargestMessageUnderAnyNodeId() throws Exception {
        Client mapper = client("ｎ1", Role.CANDIDATE, "map/+").awaitConnection();
        Client worker = client("n2", Role.WORKER, "map/+").awaitConnection();
        byte[] map = new byte[MessageBus.MAX_PAYLOAD_BYTES];
        new Random(1).nextBytes(map);

        mapper.bus.publish("map/ｎ1", MessageBus.Reach.ONE, map);

        Message message = worker.nextMessage();
        assertThat(message.topic()).isEqualTo("map/ｎ1");
        assertThat(Arrays.mismatch(message.payload(), map)).isEqualTo(-1);
    }

    @Test
    public void aWorkerPublishesNoMapAndSpeaksForNoOther() throws Exception {
        Client worker = client("n4", Role.WORKER, "+/+").awaitConnection();

        for (String topic :
                List.of("map/n4", "map/n1", "beacon/n4", "report/n5", "will/n1", "report/n4")) {
            worker.bus.publish(topic, MessageBus.Reach.ONE, new byte[1]);
        }

        assertThat(worker.nextMessage().topic()).isEqualTo("report/n4");
    }

    @Test
    public void norCanItByItsWill() throws Exception {
        Holder worker = new Holder(authority, "n4", Role.WORKER, host.port);

        assertThat(new Client(worker, "map/+", "map/n1").nextChange())
                .endsWith("refused this node's credential");
        assertThat(new Client(worker, "map/+", "will/n4").nextChange()).isEqualTo("connected");
    }

    @Test
    public void aSensorKeepsToTopicsOutsideTheCluster() throws Exception {
        Rights rights = new Rights("c");
        Badge sensor = new Badge("camera", Role.SENSOR, 1);

        assertThat(client("camera", Role.SENSOR, "map/+").nextChange())
                .contains("does not let this node read");
        assertThat(
                        Stream.of("#", "+/c/map/n1", "data/#")
                                .map(
                                        filter ->
                                                rights.canRead(
                                                        new Topic(filter),
                                                        Rights.userOf(sensor),
                                                        "")))
                .containsExactly(false, false, true);
        assertThat(rights.mayPublish(sensor, "data/Zoë")).isTrue();
        assertThat(rights.mayPublish(sensor, "data/📷")).isFalse();
        assertThat(rights.mayPublish(sensor, "orrery/c/report/camera")).isFalse();
        assertThat(rights.mayPublish(new Badge("viewer", Role.READER, 2), "data/frames")).isFalse();
    }

    @Test
    public void aRevokedNodeIsPutOutAndKeptOut() throws Exception {
        Client outcast = client("n6", Role.WORKER, "map/+").awaitConnection();

        authority.revoke("n6");
        host.credentials.adopt(authority.signedRoll());
        host.watchers.forEach(Runnable::run);

        assertThat(outcast.nextChange()).endsWith("closed the connection");
        assertThat(outcast.nextChange()).endsWith("refused this node's credential");
    }

    @Test
    public void aNodeTrustsNoBrokerOfAnotherClusterOrOfAWorker() throws Exception {
        Authority other = Authority.found(FOLDERS.newFolder().toPath(), Roll.first("lan"));
        assertThat(
                        new Client(new Holder(other, "n2", Role.WORKER, host.port), "map/+", null)
                                .nextChange())
                .endsWith("is not this cluster's");

        Holder impostor = new Holder(authority, "n1", Role.WORKER, freePort());
        EmbeddedBroker broker = broker(impostor);
        try {
            assertThat(
                            new Client(
                                            new Holder(authority, "n2", Role.WORKER, impostor.port),
                                            "map/+",
                                            null)
                                    .nextChange())
                    .contains("is not to be trusted");
        } finally {
            broker.close();
        }
    }

    @Test
    public void aNodeJoinsALateBrokerAndRejoinsARestartedOne() throws Exception {
        Holder candidate = new Holder(authority, "n1", Role.CANDIDATE, freePort());
        Client client = new Client(candidate, "map/+", null);
        assertThat(client.nextChange()).startsWith("nothing is listening");

        EmbeddedBroker late = broker(candidate);
        try {
            client.awaitConnection();
            late.configure(settings(BrokerSettings.class, Map.of("port", candidate.port)));
            client.awaitConnection();
            client.bus.publish("map/n1", MessageBus.Reach.ONE, new byte[1]);

            assertThat(client.nextMessage().topic()).isEqualTo("map/n1");
        } finally {
            late.close();
        }
    }

    @Test
    public void namesAPortThatIsTaken() {
        assertThatIOException()
                .isThrownBy(() -> broker(host))
                .withMessageStartingWith("the broker cannot listen on 127.0.0.1:" + host.port);
    }

    private static EmbeddedBroker broker(Holder node) throws IOException {
        return new EmbeddedBroker(
                node, settings(BrokerSettings.class, Map.of("port", node.port)), () -> false);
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

        Client(Identity identity, String filter, String willTopic) {
            bus = new MqttBus(identity, settings(MqttSettings.class, Map.of()));
            buses.add(bus);
            if (willTopic != null) {
                bus.leaveWill(willTopic, new byte[1]);
            }
            bus.subscribe(filter, MessageBus.Reach.ONE, this);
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

    /** A member with a real credential, who looks for the broker of n1 on one port. */
    private static final class Holder implements Identity {
        final Credentials credentials;
        final int port;
        final List<Runnable> watchers = new CopyOnWriteArrayList<>();

        Holder(Authority authority, String name, Role role, int port) throws IOException {
            Path folder = FOLDERS.newFolder().toPath();
            authority.issue(name, role, List.of()).writeTo(folder);
            this.credentials = Credentials.read(folder);
            this.port = port;
        }

        @Override
        public String cluster() {
            return credentials.cluster();
        }

        @Override
        public Badge badge() {
            return credentials.badge();
        }

        @Override
        public SSLContext tls() {
            return credentials.tls();
        }

        @Override
        public Optional<Badge> admit(Certificate certificate) {
            return credentials.admit(certificate);
        }

        @Override
        public Badge connect(HttpURLConnection request) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Peer> brokers() {
            return List.of(new Peer("n1", List.of("ssl://127.0.0.1:" + port)));
        }

        @Override
        public Login brokerLogin() {
            return null;
        }

        @Override
        public void watch(Runnable listener) {
            watchers.add(listener);
        }

        @Override
        public void unwatch(Runnable listener) {
            watchers.remove(listener);
        }
    }

    @Override
    protected MessageBus join(String node) throws Exception {
        return client(node, Role.WORKER, "beacon/+").awaitConnection().bus;
    }
}
