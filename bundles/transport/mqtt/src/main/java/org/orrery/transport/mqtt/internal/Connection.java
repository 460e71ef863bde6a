package org.orrery.transport.mqtt.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.eclipse.paho.client.mqttv3.IMqttActionListener;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.ScheduledExecutorPingSender;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to the broker. It is never reopened, so no state of Paho's outlives a failure. */
final class Connection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final int AT_MOST_ONCE = 0;
    private static final int AT_LEAST_ONCE = 1;

    /** Paho's own queue has no bound. What does not fit in this is dropped. */
    static final int MAX_QUEUED_BYTES = 2 * MessageBus.MAX_PAYLOAD_BYTES;

    /** Charged for each message on top of its payload, which bounds their number too. */
    private static final int MESSAGE_OVERHEAD_BYTES = 1024;

    /** Paho refuses every message, a report too, while this many have no acknowledgement. */
    private static final int MAX_UNACKNOWLEDGED = 1000;

    /** Well under what TCP gets through the worst link of the radio profile. */
    private static final int SLOWEST_BYTES_PER_SECOND = 4000;

    /** All that the rules which {@code init --broker} writes for Mosquitto leave to missions. */
    private static final String MOSQUITTOS_OUTSIDE_TOPICS = "data/#";

    /** How long a broker gets to take a farewell, before the socket is closed all the same. */
    private static final long FAREWELL_MILLIS = 500;

    private final String url;
    private final MqttSettings settings;
    private final MqttAsyncClient client;
    private final BrokerSocket socket;
    private final Semaphore queueBytes = new Semaphore(MAX_QUEUED_BYTES);
    private final AtomicLong unacknowledgedBytes = new AtomicLong();
    private final Runnable onLoss;

    // Paho's default timer follows the wall clock; an executor's is monotonic.
    private final ScheduledExecutorService pings =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());

    private final AtomicReference<@Nullable Throwable> loss = new AtomicReference<>();

    /** Prepares a connection. Paho's thread calls {@code onMessage} and {@code onLoss}. */
    Connection(
            String url,
            MqttSettings settings,
            String clientId,
            BrokerSocket socket,
            BiConsumer<String, byte[]> onMessage,
            Runnable onLoss)
            throws Outage {
        this.url = url;
        this.socket = socket;
        this.settings = settings;
        this.onLoss = onLoss;
        try {
            client =
                    new MqttAsyncClient(
                            url.replaceFirst("^ssl:", "tcp:"),
                            clientId,
                            new MemoryPersistence(),
                            new ScheduledExecutorPingSender(pings));
        } catch (MqttException e) {
            throw new Outage(url, e);
        }
        client.setCallback(
                new MqttCallback() {
                    @Override
                    public void messageArrived(String topic, MqttMessage message) {
                        if (!message.isRetained()) {
                            onMessage.accept(topic, message.getPayload());
                        }
                    }

                    @Override
                    public void connectionLost(Throwable cause) {
                        lose(cause);
                    }

                    @Override
                    public void deliveryComplete(IMqttDeliveryToken token) {}
                });
    }

    String url() {
        return url;
    }

    void open(Identity.@Nullable Login login, @Nullable LastWill will)
            throws Outage, InterruptedException {
        var options = new MqttConnectOptions();
        // Left open, Paho would answer any refusal with a second try in MQTT 3.1.
        options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
        options.setCleanSession(true);
        options.setKeepAliveInterval(settings.keepAliveSeconds());
        options.setConnectionTimeout(settings.answerTimeoutSeconds());
        options.setMaxInflight(MAX_UNACKNOWLEDGED);
        socket.onReaderDeath(this::windUp);
        options.setSocketFactory(socket.asFactory());
        if (will != null) {
            options.setWill(will.topic, will.payload, AT_MOST_ONCE, false);
        }
        if (login != null) {
            options.setUserName(login.user());
            options.setPassword(login.password().toCharArray());
        }
        await(answer -> client.connect(options, null, answer));
    }

    /** Says whether the broker allows that. */
    boolean subscribe(String filter, boolean isAcknowledged) throws Outage, InterruptedException {
        IMqttToken granted =
                await(
                        answer ->
                                client.subscribe(
                                        filter,
                                        isAcknowledged ? AT_LEAST_ONCE : AT_MOST_ONCE,
                                        null,
                                        answer));
        return granted.getGrantedQos()[0] != MqttException.REASON_CODE_SUBSCRIBE_FAILED;
    }

    /**
     * Why a topic or a filter outside the cluster is of no use at this broker. Mosquitto would
     * grant the subscription or acknowledge the message, and pass nothing on.
     */
    Optional<String> obstacleTo(String topic) {
        return socket.reachesMosquitto() && !Topics.matchesOutside(MOSQUITTOS_OUTSIDE_TOPICS, topic)
                ? Optional.of(
                        "a mission's topics must start with data/ on the Mosquitto at "
                                + url
                                + ", and "
                                + topic
                                + " does not")
                : Optional.empty();
    }

    /**
     * Returns once the broker has acknowledged a message. Paho cannot take one back, so it gets all
     * the time that it and those ahead of it may need, and after that the connection is given up.
     */
    void publishSurely(String topic, byte[] payload) throws Outage, InterruptedException {
        long bytesToGo =
                unacknowledgedBytes.addAndGet(payload.length)
                        + MAX_QUEUED_BYTES
                        - queueBytes.availablePermits();
        try {
            await(
                    answer -> client.publish(topic, payload, AT_LEAST_ONCE, false, null, answer),
                    bytesToGo / SLOWEST_BYTES_PER_SECOND);
        } catch (Outage e) {
            if (e.getCause() instanceof TimeoutException silence) {
                lose(silence);
            }
            throw e;
        } finally {
            unacknowledgedBytes.addAndGet(-payload.length);
        }
    }

    void unsubscribe(String filter) throws Outage, InterruptedException {
        await(answer -> client.unsubscribe(filter, null, answer));
    }

    /** Queues a message, or drops it if the queue is full or the connection is gone. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed message is a dropped one.
    void publish(String topic, byte[] payload) {
        int bytes = payload.length + MESSAGE_OVERHEAD_BYTES;
        if (!queueBytes.tryAcquire(bytes)) {
            LOG.debug("Dropped a message to {}: the queue is full", topic);
            return;
        }
        send(sent -> client.publish(topic, payload, AT_MOST_ONCE, false, null, sent))
                .whenComplete((token, failure) -> queueBytes.release(bytes));
    }

    /** Tells the broker that the connection is not about to break but to end. */
    void leave() throws InterruptedException {
        try {
            send(answer -> client.disconnect(0, null, answer))
                    .get(FAREWELL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.debug("The broker at {} did not take the farewell", url, e);
        }
    }

    void requireAlive() throws Outage {
        Throwable cause = loss.get();
        if (cause != null) {
            throw new Outage(url, cause);
        }
        try {
            socket.requireTrusted();
        } catch (SSLPeerUnverifiedException e) {
            throw new Outage(url, e);
        }
    }

    /**
     * Closes the socket, upon which Paho winds itself up: the one way that works in any state,
     * while its reader lives.
     */
    @Override
    public void close() {
        pings.shutdownNow();
        try {
            socket.close();
        } catch (IOException e) {
            LOG.debug("Could not close the connection to {}", url, e);
        }
    }

    /** Has the link replace this connection. The first cause is the one to tell. */
    private void lose(Throwable cause) {
        loss.compareAndSet(null, cause);
        onLoss.run();
    }

    /** Ends Paho's other threads, as its reader would have. */
    private void windUp(Throwable readersDeath) {
        lose(readersDeath);
        try {
            client.disconnectForcibly(0, 0, false);
        } catch (MqttException e) {
            LOG.debug("Could not wind up the connection to {}", url, e);
        }
    }

    private IMqttToken await(Request request) throws Outage, InterruptedException {
        return await(request, 0);
    }

    private IMqttToken await(Request request, long extraSeconds)
            throws Outage, InterruptedException {
        try {
            return send(request).get(settings.answerTimeoutSeconds() + extraSeconds, SECONDS);
        } catch (ExecutionException e) {
            throw new Outage(url, e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException e) {
            throw new Outage(url, e);
        }
    }

    // Paho's own waits swallow interrupts.
    private static CompletableFuture<IMqttToken> send(Request request) {
        var outcome = new CompletableFuture<IMqttToken>();
        try {
            request.send(
                    new IMqttActionListener() {
                        @Override
                        public void onSuccess(IMqttToken token) {
                            outcome.complete(token);
                        }

                        @Override
                        public void onFailure(IMqttToken token, Throwable failure) {
                            outcome.completeExceptionally(failure);
                        }
                    });
        } catch (MqttException e) {
            outcome.completeExceptionally(e);
        }
        return outcome;
    }

    private interface Request {
        void send(IMqttActionListener outcome) throws MqttException;
    }
}
