package org.orrery.transport.mqtt.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.Dialler;
import org.orrery.api.transport.Peer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one broker connected and subscribed to while it is needed, on a thread of its own. */
final class BrokerLink {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerLink.class);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final String name;
    private final String clientId;
    private final Dialler dialler = new Dialler();
    private final @Nullable LastWill will;
    private final Brokers brokers;
    private final MqttSettings settings;
    private final Identity identity;
    private final Topics topics;
    private final Collection<Subscriber> subscribers;
    private final Semaphore changes = new Semaphore(0);
    private final Thread thread = new Thread(this::run, "orrery-mqtt");
    private volatile @Nullable Connection current;
    private @Nullable String loggedReason;

    BrokerLink(
            String name,
            MqttSettings settings,
            String clientId,
            Identity identity,
            Collection<Subscriber> subscribers,
            @Nullable LastWill will,
            Brokers brokers) {
        this.name = name;
        this.clientId = clientId;
        this.will = will;
        this.brokers = brokers;
        this.settings = settings;
        this.identity = identity;
        this.topics = new Topics(identity.cluster());
        this.subscribers = subscribers;
    }

    /** That of the broker's node. */
    String name() {
        return name;
    }

    /** Does nothing a second time. */
    void start() {
        if (thread.getState() == Thread.State.NEW) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    void askToStop() {
        thread.interrupt();
    }

    void awaitStop() {
        try {
            thread.join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    boolean isConnected() {
        return current != null;
    }

    void wake() {
        changes.release();
    }

    void publish(String topic, byte[] payload) {
        Connection connection = current;
        if (connection != null) {
            connection.publish(topics.brokerTopic(topic), payload);
        }
    }

    void publishOutside(String topic, byte[] payload) throws Outage, InterruptedException {
        Connection connection = current;
        if (connection == null) {
            throw new Outage("there is no connection to a broker");
        }
        Optional<String> obstacle = connection.obstacleTo(topic);
        if (obstacle.isPresent()) {
            throw new Outage(obstacle.get());
        }
        connection.publishSurely(topic, payload);
    }

    private void run() {
        var backoff = new Backoff(Duration.ofSeconds(settings.maxBackoffSeconds()), new Random());
        try {
            while (true) {
                while (!brokers.needs(this)) {
                    changes.acquire();
                }
                Thread.sleep(connectUntilOutage(backoff).toMillis());
            }
        } catch (InterruptedException stopped) {
            subscribers.forEach(subscriber -> subscriber.withdrawn(this));
        }
    }

    /**
     * Makes one connection, holds it while it lasts and is needed, and returns the pause before the
     * next.
     */
    private Duration connectUntilOutage(Backoff backoff) throws InterruptedException {
        long openedNanos = 0;
        Peer broker = broker();
        String url = "";
        try {
            url = address(broker);
            try (Connection connection = newConnection(url)) {
                connection.open(
                        identity.brokerLogin(),
                        will == null
                                ? null
                                : new LastWill(topics.brokerTopic(will.topic), will.payload));
                openedNanos = System.nanoTime();
                current = connection;
                loggedReason = null;
                LOG.info("Connected to the broker at {}", url);
                hold(connection);
                return Duration.ZERO;
            }
        } catch (Outage outage) {
            long lastedNanos = current == null ? 0 : System.nanoTime() - openedNanos;
            current = null;
            dialler.failed(broker, url);
            announce(String.valueOf(outage.getMessage()));
            brokers.failed(this);
            return outage.foundPortClosed()
                    ? backoff.afterClosedPort()
                    : backoff.afterFailure(Duration.ofNanos(lastedNanos));
        } finally {
            current = null;
        }
    }

    /** A node that leaves of its own accord says so, or the broker would publish its will. */
    private void hold(Connection connection) throws Outage, InterruptedException {
        // Whether the broker has granted each.
        Map<String, Boolean> filters = new HashMap<>();
        try {
            for (changes.drainPermits(); brokers.needs(this); changes.drainPermits()) {
                connection.requireAlive();
                updateSubscriptions(connection, filters);
                changes.acquire();
            }
        } catch (InterruptedException stopped) {
            connection.leave();
            throw stopped;
        }
        subscribers.forEach(subscriber -> subscriber.withdrawn(this));
        connection.leave();
    }

    private Peer broker() {
        return identity.brokers().stream()
                .filter(each -> each.node().equals(name))
                .findAny()
                .orElseGet(() -> new Peer(name, List.of()));
    }

    private String address(Peer broker) throws Outage, InterruptedException {
        try {
            return dialler.pick(broker, Duration.ofSeconds(settings.answerTimeoutSeconds()));
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new Outage(String.join(" or ", broker.urls()), new IOException(e));
        }
    }

    private Connection newConnection(String url) throws Outage {
        BrokerSocket socket =
                new BrokerSocket(url.startsWith("tcp:") ? null : new BrokerTls(identity, name));
        return new Connection(url, settings, clientId, socket, this::deliver, changes::release);
    }

    private void updateSubscriptions(Connection connection, Map<String, Boolean> filters)
            throws Outage, InterruptedException {
        List<Subscriber> listening = new ArrayList<>();
        for (Subscriber subscriber : subscribers) {
            if (!brokers.carries(this, subscriber.reach())) {
                subscriber.withdrawn(this);
            } else if (subscriber.isOutside()) {
                connection
                        .obstacleTo(subscriber.brokerFilter(topics))
                        .ifPresentOrElse(
                                why -> subscriber.disconnected(this, why),
                                () -> listening.add(subscriber));
            } else {
                listening.add(subscriber);
            }
        }
        Set<String> unwanted = new HashSet<>(filters.keySet());
        for (Subscriber subscriber : List.copyOf(listening)) {
            String filter = subscriber.brokerFilter(topics);
            unwanted.remove(filter);
            if (!filters.containsKey(filter)) {
                filters.put(filter, connection.subscribe(filter, subscriber.isOutside()));
            }
            if (!filters.getOrDefault(filter, false)) {
                String refusal =
                        "the broker at "
                                + connection.url()
                                + " does not let this node read "
                                + filter;
                if (!subscriber.isOutside()) {
                    throw new Outage(refusal);
                }
                // A mission's mistake must not cost the node its cluster.
                listening.remove(subscriber);
                subscriber.disconnected(this, refusal);
            }
        }
        for (String filter : unwanted) {
            filters.remove(filter);
            connection.unsubscribe(filter);
        }
        // Only now, so that the answer to what one listener sends is not missed by another.
        listening.forEach(subscriber -> subscriber.connected(this));
    }

    private void deliver(String brokerTopic, byte[] payload) {
        if (!topics.isOfCluster(brokerTopic)) {
            subscribers.stream()
                    .filter(Subscriber::isOutside)
                    .forEach(subscriber -> subscriber.offer(brokerTopic, payload));
            return;
        }
        String topic;
        try {
            topic = topics.clusterTopic(brokerTopic);
        } catch (IllegalArgumentException e) {
            LOG.debug("Ignored a message to {}, which no node sends to", brokerTopic);
            return;
        }
        brokers.heard(topic, this);
        subscribers.stream()
                .filter(subscriber -> !subscriber.isOutside())
                .forEach(subscriber -> subscriber.offer(topic, payload));
    }

    private void announce(String reason) {
        if (!reason.equals(loggedReason)) {
            loggedReason = reason;
            LOG.info("Not connected: {}", reason);
        }
        subscribers.forEach(subscriber -> subscriber.disconnected(this, reason));
    }
}
