package org.orrery.transport.mqtt.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Role;
import org.orrery.api.transport.MessageBus;

/** The links to a cluster's brokers, and which of them is in use. */
final class Brokers {
    private final Identity identity;
    private final Function<String, BrokerLink> newLink;
    private final boolean holdsAll;
    private final Map<String, Sighting> sightings = new ConcurrentHashMap<>();

    /** In the order of the candidates. */
    private volatile List<BrokerLink> links = List.of();

    /** Counted round and round the links. */
    private volatile int current;

    private boolean hasStarted;
    private boolean hasStopped;

    /** Prepares links for {@code subscribers}, a thread-safe collection that others change. */
    Brokers(
            MqttSettings settings,
            String clientId,
            Identity identity,
            Collection<Subscriber> subscribers,
            @Nullable LastWill will) {
        this.identity = identity;
        holdsAll = identity.badge().role() == Role.CANDIDATE;
        newLink =
                name -> new BrokerLink(name, settings, clientId, identity, subscribers, will, this);
    }

    /** Does nothing a second time. */
    synchronized void start() {
        if (!hasStarted) {
            hasStarted = true;
            followRoll();
        }
    }

    /**
     * Links to the brokers that are new, and leaves those that are no more. The rest stay as they
     * are.
     */
    synchronized void followRoll() {
        if (!hasStarted || hasStopped) {
            return;
        }
        Map<String, BrokerLink> old = new HashMap<>();
        links.forEach(link -> old.put(link.name(), link));
        links =
                identity.brokers().stream()
                        .map(
                                broker ->
                                        Objects.requireNonNullElseGet(
                                                old.remove(broker.node()),
                                                () -> newLink.apply(broker.node())))
                        .toList();
        old.values().forEach(BrokerLink::askToStop);
        links.forEach(BrokerLink::start);
        changed();
    }

    void stop() {
        synchronized (this) {
            hasStopped = true;
        }
        links.forEach(BrokerLink::askToStop);
        links.forEach(BrokerLink::awaitStop);
    }

    /** Whether a link should be connected. */
    boolean needs(BrokerLink link) {
        return holdsAll || uses(link);
    }

    /** Whether a link carries what has this reach. */
    boolean carries(BrokerLink link, MessageBus.Reach reach) {
        return reach == MessageBus.Reach.EVERY || uses(link);
    }

    void publish(String topic, MessageBus.Reach reach, byte[] payload) {
        links.stream()
                .filter(link -> carries(link, reach))
                .forEach(link -> link.publish(topic, payload));
    }

    /**
     * Through the node's own broker, or the one where it has just been heard, or else through all.
     */
    void publishTo(String node, String topic, byte[] payload) {
        Stream.concat(
                        links.stream().filter(link -> link.name().equals(node)),
                        Stream.ofNullable(sightings.get(node))
                                .filter(Sighting::isFresh)
                                .map(Sighting::link))
                .filter(BrokerLink::isConnected)
                .findFirst()
                .ifPresentOrElse(
                        link -> link.publish(topic, payload),
                        () -> publish(topic, MessageBus.Reach.EVERY, payload));
    }

    /** A message has come over a link. The last level of its topic names its sender. */
    void heard(String topic, BrokerLink link) {
        String sender = topic.substring(topic.lastIndexOf('/') + 1);
        if (sightings.put(sender, new Sighting(link, System.nanoTime())) == null) {
            sightings.values().removeIf(sighting -> !sighting.isFresh());
        }
    }

    void publishOutside(String topic, byte[] payload) throws Outage, InterruptedException {
        inUse().orElseThrow(() -> new Outage("there is no broker")).publishOutside(topic, payload);
    }

    synchronized void prefer(int broker) {
        current = broker;
        changed();
    }

    /** Moves on from a link that has failed: to one that is connected, or else to the next. */
    synchronized void failed(BrokerLink link) {
        if (uses(link) && links.size() > 1) {
            int place = links.indexOf(link);
            prefer(
                    IntStream.range(place + 1, place + links.size())
                            .filter(next -> links.get(next % links.size()).isConnected())
                            .findFirst()
                            .orElse(place + 1));
        }
    }

    /** Has each link look again at what is wanted of it. */
    void changed() {
        links.forEach(BrokerLink::wake);
    }

    private boolean uses(BrokerLink link) {
        return inUse().filter(link::equals).isPresent();
    }

    private Optional<BrokerLink> inUse() {
        List<BrokerLink> all = links;
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(all.get(Math.floorMod(current, all.size())));
    }

    /** Where a node was heard. */
    private record Sighting(BrokerLink link, long atNanos) {
        /**
         * Long enough for an answer, and so short that a node's move to another broker costs
         * little.
         */
        private static final Duration MEMORY = Duration.ofSeconds(2);

        boolean isFresh() {
            return System.nanoTime() - atNanos < MEMORY.toNanos();
        }
    }
}
