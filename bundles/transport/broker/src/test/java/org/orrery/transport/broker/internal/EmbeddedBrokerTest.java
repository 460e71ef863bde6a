package org.orrery.transport.broker.internal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.transport.broker.internal.Holder.freePort;

import io.moquette.broker.subscriptions.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Role;
import org.orrery.api.transport.MessageBus;
import org.orrery.authority.Authority;
import org.orrery.kit.MessageBusContract;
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
        host = holder(authority, "n1", Role.CANDIDATE, freePort());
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
        return new Client(holder(authority, name, role, host.port), filter, null);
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
        Holder worker = holder(authority, "n4", Role.WORKER, host.port);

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
    public void aNodeMayBeNamedRoot() throws Exception {
        Client root = client("root", Role.WORKER, "letter/root/+").awaitConnection();

        root.bus.publish("letter/root/root", MessageBus.Reach.ONE, new byte[1]);

        assertThat(root.nextMessage()).extracting(Message::topic).isEqualTo("letter/root/root");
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
                        new Client(holder(other, "n2", Role.WORKER, host.port), "map/+", null)
                                .nextChange())
                .endsWith("is not this cluster's");

        Holder impostor = holder(authority, "n1", Role.WORKER, freePort());
        EmbeddedBroker broker = broker(impostor);
        try {
            assertThat(
                            new Client(
                                            holder(authority, "n2", Role.WORKER, impostor.port),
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
        Holder candidate = holder(authority, "n1", Role.CANDIDATE, freePort());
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
    public void startsAnewWhenOneOfMoquettesLoopsDies() throws Exception {
        Set<Thread> older = Thread.getAllStackTraces().keySet();
        Holder candidate = holder(authority, "n1", Role.CANDIDATE, freePort());
        EmbeddedBroker broker = broker(candidate);
        try {
            Client client = new Client(candidate, "map/+", null).awaitConnection();
            Thread loop =
                    Thread.getAllStackTraces().keySet().stream()
                            .filter(
                                    each ->
                                            each.getName().startsWith("Session Executor")
                                                    && !older.contains(each))
                            .findAny()
                            .orElseThrow();
            Thread.UncaughtExceptionHandler lastWords = loop.getUncaughtExceptionHandler();

            loop.interrupt();
            lastWords.uncaughtException(loop, new IllegalStateException("a bug of Moquette's"));

            client.awaitConnection();
            client.bus.publish("map/n1", MessageBus.Reach.ONE, new byte[1]);
            assertThat(client.nextMessage().topic()).isEqualTo("map/n1");
        } finally {
            broker.close();
        }
    }

    @Test
    public void namesAPortThatIsTaken() {
        assertThatIOException()
                .isThrownBy(() -> broker(host))
                .withMessageStartingWith("the broker cannot listen on 127.0.0.1:" + host.port);
    }

    private static Holder holder(Authority issuer, String name, Role role, int port)
            throws IOException {
        return new Holder(FOLDERS, issuer, name, role, port);
    }

    private static EmbeddedBroker broker(Holder node) throws IOException {
        return new EmbeddedBroker(
                node, settings(BrokerSettings.class, Map.of("port", node.port)), () -> false);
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

    @Override
    protected MessageBus join(String node) throws Exception {
        return client(node, Role.WORKER, "beacon/+").awaitConnection().bus;
    }
}
