package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;
import static org.orrery.transport.mqtt.internal.ScriptedBroker.PUBLISH_QOS_0_UNRETAINED;
import static org.orrery.transport.mqtt.internal.ScriptedBroker.PUBLISH_QOS_1_UNRETAINED;
import static org.orrery.transport.mqtt.internal.ScriptedBroker.UNSUBSCRIBE;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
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

    /** The bus sees changes at once, so a timeout can be cut short after the login. */
    private final Map<String, Object> settings = new ConcurrentHashMap<>();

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
    public void aTopicThatPahoCannotReadCostsNeitherItsMessageNorTheConnection() throws Exception {
        start(broker.url());
        join(broker);
        Ear sensors = new Ear();
        bus.subscribeOutside("data/#", sensors);
        broker.answerSubscription(GRANTED);
        assertThat(sensors.next()).isEqualTo("connected");

        broker.publish(new String("data/é📷\t".getBytes(UTF_8), ISO_8859_1), "frame");
        broker.publish("data/\377", "no UTF-8");
        broker.publish("orrery/c1/map/n2", "v2");

        assertThat(sensors.next()).isEqualTo("data/é??: frame");
        assertThat(sensors.next()).isEqualTo("data/?: no UTF-8");
        assertThat(ear.next()).isEqualTo("map/n2: v2");
    }

    @Test
    public void replacesAConnectionWhoseReaderHasDiedAndLeavesNoThreadOfIt() throws Exception {
        start(Map.of("keepAliveSeconds", 600), broker.url());
        join(broker);

        // A message at QoS 3.
        broker.write("\066\5\0\1x\0\1");

        assertThat(ear.next()).startsWith("cannot use the broker");
        join(broker);
        bus.close();
        awaitNoThread();
    }

    @Test
    public void aPauseInsideAPacketsHeaderCostsNothing() throws Exception {
        start(broker.url());
        join(broker);

        broker.write(String.valueOf((char) PUBLISH_QOS_0_UNRETAINED));
        // Paho would have its reads time out after a second.
        Thread.sleep(1500);
        broker.write("\024\0\020orrery/c1/map/n2v2");

        assertThat(ear.next()).isEqualTo("map/n2: v2");
    }

    @Test
    public void replacesAConnectionOnWhichADeliveryIsNeverAcknowledged() throws Exception {
        start(broker.url());
        join(broker);
        settings.put("answerTimeoutSeconds", 1);

        assertThatIOException()
                .isThrownBy(() -> bus.publishOutside("data/x", new byte[1]))
                .withMessageEndingWith("does not answer");

        settings.remove("answerTimeoutSeconds");
        assertThat(ear.next()).endsWith("does not answer");
        join(broker);
    }

    @Test
    public void aLargeDeliveryAndThoseBehindItGetTheTimeThatASlowLinkTakes() throws Exception {
        start(broker.url());
        join(broker);
        settings.put("answerTimeoutSeconds", 1);
        Future<?> large = deliver(1 << 20);
        String first = broker.expect(PUBLISH_QOS_1_UNRETAINED);
        Future<?> small = deliver(1);
        String second = broker.expect(PUBLISH_QOS_1_UNRETAINED);

        assertThatExceptionOfType(TimeoutException.class)
                .isThrownBy(() -> small.get(1500, MILLISECONDS));
        broker.acknowledge(first);
        broker.acknowledge(second);

        assertThat(List.of(large, small))
                .allSatisfy(each -> assertThat(each).succeedsWithin(30, SECONDS));
    }

    @Test
    public void deliveriesUnderWayHoldUpNoReportAndEndWithTheConnection() throws Exception {
        start(Map.of("answerTimeoutSeconds", 600), broker.url());
        join(broker);
        List<Future<?>> deliveries = new ArrayList<>();
        for (int i = 0; i < MqttConnectOptions.MAX_INFLIGHT_DEFAULT; i++) {
            deliveries.add(deliver(1));
            broker.expect(PUBLISH_QOS_1_UNRETAINED);
        }

        bus.publish("report/n1", MessageBus.Reach.ONE, new byte[0]);
        assertThat(broker.expect(PUBLISH_QOS_0_UNRETAINED)).endsWith("report/n1");

        broker.hangUp();
        for (Future<?> delivery : deliveries) {
            assertThatExceptionOfType(ExecutionException.class)
                    .isThrownBy(() -> delivery.get(30, SECONDS));
        }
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

        awaitNoThread();
    }

    private Future<?> deliver(int bytes) {
        var delivery =
                new FutureTask<>(
                        () -> {
                            bus.publishOutside("data/x", new byte[bytes]);
                            return true;
                        });
        new Thread(delivery).start();
        return delivery;
    }

    private static void awaitNoThread() {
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

    private void start(Map<String, ?> values, String... urls) {
        setBrokers(urls);
        settings.putAll(values);
        bus =
                new MqttBus(
                        new Member(),
                        Converters.standardConverter().convert(settings).to(MqttSettings.class));
        subscription = bus.subscribe("map/+", MessageBus.Reach.ONE, ear);
    }

    private String join(ScriptedBroker to) throws Exception {
        String login = to.answerLogin(GRANTED);
        assertThat(to.answerSubscription(GRANTED)).isEqualTo("orrery/c1/map/+");
        assertThat(ear.next()).isEqualTo("connected");
        return login;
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
