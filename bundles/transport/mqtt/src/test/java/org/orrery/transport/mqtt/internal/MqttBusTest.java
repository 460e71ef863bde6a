package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;
import static org.orrery.transport.mqtt.internal.ScriptedBroker.PUBLISH_QOS_0_UNRETAINED;
import static org.orrery.transport.mqtt.internal.ScriptedBroker.UNSUBSCRIBE;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Identity.Login;
import org.orrery.api.host.Role;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.osgi.util.converter.Converters;

public class MqttBusTest {
    private static final int GRANTED = 0;
    private static final int NOT_AUTHORIZED = 5;
    private static final int SUBSCRIPTION_REFUSED = 0x80;

    private final Ear ear = new Ear();
    private ScriptedBroker broker;
    private volatile List<Peer> brokers;
    private Role role = Role.WORKER;
    private Runnable watcher;
    private MqttBus bus;
    private MessageBus.Subscription subscription;

    @Before
    public void listen() throws IOException {
        broker = new ScriptedBroker();
    }

    @After
    public void close() throws IOException {
        bus.close();
        broker.close();
    }

    @Test
    public void logsInAsItsNodeAndPublishesUnderItsCluster() throws Exception {
        start(broker.url());

        assertThat(join(broker)).containsSubsequence("orrery-", "member", "secret");
        bus.publish("report/n1", MessageBus.Reach.ONE, "fine".getBytes(UTF_8));

        assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("orrery/c1/report/n1fine");
    }

    @Test
    public void aListenerHearsOnlyItsTopicsAndItsFaultCostsNothing() throws Exception {
        start(broker.url());
        join(broker);

        broker.publish("orrery/c1/other", "not asked for");
        broker.publish("orrery/c1/map/%zz", "not a node's topic");
        broker.publish("orrery/c1/map/n2", Ear.POISON);
        broker.publish("orrery/c1/map/n2", "v2");

        assertThat(ear.next()).isEqualTo("map/n2: v2");
    }

    @Test
    public void aTopicOutsideTheClusterIsHeardAsItIsAndItsRefusalCostsNoConnection()
            throws Exception {
        start(broker.url());
        join(broker);
        Ear sensors = new Ear();
        bus.subscribeOutside("my sensors/#", sensors);
        assertThat(broker.answerSubscription(GRANTED)).isEqualTo("my sensors/#");
        assertThat(sensors.next()).isEqualTo("connected");
        Ear refused = new Ear();
        bus.subscribeOutside("secret", refused);
        broker.answerSubscription(SUBSCRIPTION_REFUSED);
        assertThat(refused.next()).endsWith("does not let this node read secret");

        broker.publish("my sensors/1", "frame");
        broker.publish("orrery/c1/map/n2", "v2");

        assertThat(sensors.next()).isEqualTo("my sensors/1: frame");
        assertThat(ear.next()).isEqualTo("map/n2: v2");
    }

    @Test
    public void subscribesAgainOnEachConnection() throws Exception {
        start(broker.url());
        join(broker);

        broker.hangUp();

        assertThat(ear.next()).endsWith("closed the connection");
        join(broker);
    }

    @Test
    public void aWorkerMovesToTheNextBrokerWhenItsOwnFailsOrItIsTold() throws Exception {
        try (ScriptedBroker second = new ScriptedBroker()) {
            start(broker.url(), second.url());
            join(broker);

            broker.hangUp();
            assertThat(ear.next()).endsWith("closed the connection");
            join(second);

            bus.prefer(2);
            broker.answerLogin(GRANTED);
            assertThat(broker.answerSubscription(GRANTED)).isEqualTo("orrery/c1/map/+");
        }
    }

    @Test
    public void aCandidateReachesEveryBrokerButSendsRoutineMessagesThroughOne() throws Exception {
        try (ScriptedBroker second = new ScriptedBroker()) {
            role = Role.CANDIDATE;
            start(broker.url(), second.url());
            join(broker);
            Ear everywhere = new Ear();
            bus.subscribe("beacon/+", MessageBus.Reach.EVERY, everywhere);
            second.answerLogin(GRANTED);
            for (ScriptedBroker each : List.of(second, broker)) {
                assertThat(each.answerSubscription(GRANTED)).isEqualTo("orrery/c1/beacon/+");
                assertThat(everywhere.next()).isEqualTo("connected");
            }

            bus.publish("report/n1", MessageBus.Reach.ONE, new byte[0]);
            bus.publish("beacon/n1", MessageBus.Reach.EVERY, new byte[0]);

            assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("report/n1");
            assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("beacon/n1");
            assertThat(second.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("beacon/n1");
        }
    }

    @Test
    public void replacesAConnectionThatHasGoneSilent() throws Exception {
        start(Map.of("keepAliveSeconds", 1), broker.url());
        join(broker);

        assertThat(ear.next()).endsWith("has gone silent");
        join(broker);
    }

    @Test
    public void givesUpOnALoginThatIsNeverAnswered() throws Exception {
        start(Map.of("answerTimeoutSeconds", 1), broker.url());

        assertThat(ear.next()).endsWith("does not answer");
    }

    @Test
    public void saysThatTheLoginWasRefusedAndTriesAgain() throws Exception {
        start(broker.url());
        broker.answerLogin(NOT_AUTHORIZED);

        assertThat(ear.next()).endsWith("refused this node's login");
        join(broker);
    }

    @Test
    public void aRefusedSubscriptionIsNoConnection() throws Exception {
        start(broker.url());
        broker.answerLogin(GRANTED);
        broker.answerSubscription(SUBSCRIPTION_REFUSED);

        assertThat(ear.next()).endsWith("does not let this node read orrery/c1/map/+");
    }

    @Test
    public void saysThatNothingIsListeningAndDropsMessagesMeanwhile() throws Exception {
        try (var closedPort = new Socket()) {
            closedPort.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "tcp://127.0.0.1:" + closedPort.getLocalPort();
            start(url);

            assertThat(ear.next()).isEqualTo("nothing is listening at " + url);
            bus.publish("report/n1", MessageBus.Reach.ONE, "stale".getBytes(UTF_8));
            setBrokers(broker.url());
            watcher.run();
        }
        join(broker);
        bus.publish("report/n1", MessageBus.Reach.ONE, "fresh".getBytes(UTF_8));
        assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("fresh");
    }

    @Test
    public void aNewCandidatesBrokerIsAddedAndCostsNoConnection() throws Exception {
        role = Role.CANDIDATE;
        start(broker.url());
        join(broker);

        try (ScriptedBroker second = new ScriptedBroker()) {
            setBrokers(broker.url(), second.url());
            watcher.run();
            second.answerLogin(GRANTED);
            bus.publish("report/n1", MessageBus.Reach.ONE, new byte[0]);

            assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("report/n1");
        }
    }

    @Test
    public void aBrokerIsFollowedToItsNewAddress() throws Exception {
        start(broker.url());
        join(broker);

        try (ScriptedBroker moved = new ScriptedBroker()) {
            brokers = List.of(new Peer(broker.url(), List.of(broker.url(), moved.url())));
            broker.close();
            moved.accept();
            moved.answerLogin(GRANTED);

            assertThat(moved.answerSubscription(GRANTED)).isEqualTo("orrery/c1/map/+");
        }
    }

    @Test
    public void unsubscribesWhenTheListenerLeaves() throws Exception {
        start(broker.url());
        join(broker);

        subscription.close();

        assertThat(broker.expect(UNSUBSCRIBE)).endsWith("orrery/c1/map/+");
    }

    @Test
    public void dropsWhatAStalledBrokerDoesNotTake() throws Exception {
        start(broker.url());
        join(broker);
        byte[] megabyte = new byte[1 << 20];
        int sent = 100;

        for (int i = 0; i < sent; i++) {
            bus.publish("big", MessageBus.Reach.ONE, megabyte);
        }
        int arrived = 0;
        while (!broker.expect(PUBLISH_QOS_0_UNRETAINED).endsWith("last")) {
            arrived++;
            bus.publish("last", MessageBus.Reach.ONE, new byte[0]);
        }

        assertThat(arrived).isBetween(Connection.MAX_QUEUED_BYTES / megabyte.length - 1, sent / 2);
    }

    @Test
    public void refusesAMessageThatWouldCostTheConnection() {
        start(broker.url());

        assertThatIllegalArgumentException()
                .isThrownBy(
                        () ->
                                bus.publish(
                                        "map",
                                        MessageBus.Reach.ONE,
                                        new byte[MessageBus.MAX_PAYLOAD_BYTES + 1]));
    }

    @Test
    public void leavesNoThreadBehindEvenAfterAPortThatHangsUpAtOnce() throws Exception {
        start(broker.url());
        for (int i = 0; i < 2; i++) {
            broker.accept();
            broker.hangUp();
        }
        broker.answerLogin(GRANTED);
        broker.answerSubscription(GRANTED);

        bus.close();

        await().until(
                        () ->
                                Thread.getAllStackTraces().keySet().stream()
                                        .noneMatch(thread -> thread.getName().contains("orrery-")));
    }

    private void setBrokers(String... urls) {
        brokers = Stream.of(urls).map(url -> new Peer(url, List.of(url))).toList();
    }

    private void start(String... urls) {
        start(Map.of(), urls);
    }

    private void start(Map<String, ?> settings, String... urls) {
        setBrokers(urls);
        bus = new MqttBus(new Member(), settings(settings));
        subscription = bus.subscribe("map/+", MessageBus.Reach.ONE, ear);
    }

    private String join(ScriptedBroker to) throws Exception {
        String login = to.answerLogin(GRANTED);
        assertThat(to.answerSubscription(GRANTED)).isEqualTo("orrery/c1/map/+");
        assertThat(ear.next()).isEqualTo("connected");
        return login;
    }

    private static MqttSettings settings(Map<String, ?> values) {
        return Converters.standardConverter().convert(values).to(MqttSettings.class);
    }

    private static final class Ear implements MessageBus.Listener {
        static final String POISON = "poison";

        private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

        String next() throws InterruptedException {
            return heard.poll(30, SECONDS);
        }

        @Override
        public void received(String topic, byte[] payload) {
            String text = new String(payload, UTF_8);
            if (text.equals(POISON)) {
                throw new IllegalStateException("a listener's bug");
            }
            heard.add(topic + ": " + text);
        }

        @Override
        public void connected() {
            heard.add("connected");
        }

        @Override
        public void disconnected(String reason) {
            heard.add(reason);
        }
    }

    private final class Member implements Identity {
        @Override
        public String cluster() {
            return "c1";
        }

        @Override
        public Badge badge() {
            return new Badge("n1", role, 1);
        }

        @Override
        public SSLContext tls() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<Badge> admit(Certificate certificate) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Badge connect(HttpURLConnection request) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Peer> brokers() {
            return brokers;
        }

        @Override
        public Login brokerLogin() {
            return new Login("member", "secret");
        }

        @Override
        public void watch(Runnable listener) {
            watcher = listener;
        }

        @Override
        public void unwatch(Runnable listener) {
            watcher = null;
        }
    }
}
