package org.orrery.transport.mqtt.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;

/** The links to a cluster's brokers, and which of them is in use. */
final class Brokers {
    private final List<BrokerLink> links = new ArrayList<>();
    private final boolean holdsAll;
    private volatile int current;
    private boolean hasStarted;

    /** Prepares links for {@code subscribers}, a thread-safe collection that others change. */
    Brokers(
            MqttSettings settings,
            Identity identity,
            Collection<Subscriber> subscribers,
            @Nullable LastWill will) {
        holdsAll = settings.everyBroker();
        for (String url : settings.urls().split(",", -1)) {
            links.add(new BrokerLink(url.strip(), settings, identity, subscribers, will, this));
        }
    }

    /** Does nothing a second time. */
    synchronized void start() {
        if (!hasStarted) {
            hasStarted = true;
            links.forEach(BrokerLink::start);
        }
    }

    void stop() {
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

    void publishOutside(String topic, byte[] payload) throws Outage, InterruptedException {
        links.get(current).publishOutside(topic, payload);
    }

    synchronized void prefer(int broker) {
        current = Math.floorMod(broker, links.size());
        changed();
    }

    /** Moves on from a link that has failed: to one that is connected, or else to the next. */
    synchronized void failed(BrokerLink link) {
        if (uses(link) && links.size() > 1) {
            prefer(
                    IntStream.range(current + 1, current + links.size())
                            .filter(next -> links.get(next % links.size()).isConnected())
                            .findFirst()
                            .orElse(current + 1));
        }
    }

    /** Has each link look again at what is wanted of it. */
    void changed() {
        links.forEach(BrokerLink::wake);
    }

    private boolean uses(BrokerLink link) {
        return links.get(current).equals(link);
    }
}
