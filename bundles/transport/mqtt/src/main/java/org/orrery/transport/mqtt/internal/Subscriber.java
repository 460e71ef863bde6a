package org.orrery.transport.mqtt.internal;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.MessageBus.Listener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener and its filter. It hears only of changes, and cannot harm the connection. */
final class Subscriber {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriber.class);

    private final String filter;
    private final boolean isOutside;
    private final Listener listener;
    private final MessageBus.Reach reach;
    private final Set<BrokerLink> inForceAt = new HashSet<>();
    private @Nullable String lastReason;

    Subscriber(String filter, boolean isOutside, MessageBus.Reach reach, Listener listener) {
        this.isOutside = isOutside;
        this.reach = reach;
        this.filter = filter;
        this.listener = listener;
    }

    /** Its filter, as a broker knows it. */
    String brokerFilter(Topics topics) {
        return isOutside ? filter : topics.brokerFilter(filter);
    }

    /** Whether its topics are not the cluster's. */
    boolean isOutside() {
        return isOutside;
    }

    MessageBus.Reach reach() {
        return reach;
    }

    synchronized void offer(String topic, byte[] payload) {
        if (isOutside ? Topics.matchesOutside(filter, topic) : Topics.matches(filter, topic)) {
            tell(() -> listener.received(topic, payload));
        }
    }

    synchronized void connected(BrokerLink link) {
        if (inForceAt.add(link)) {
            lastReason = null;
            tell(listener::connected);
        }
    }

    /** A move to another broker is no news, unless it fails. */
    synchronized void withdrawn(BrokerLink link) {
        inForceAt.remove(link);
    }

    synchronized void disconnected(BrokerLink link, String reason) {
        inForceAt.remove(link);
        if (inForceAt.isEmpty()) {
            disconnected(reason);
        }
    }

    /** It is in force at no broker. */
    synchronized void disconnected(String reason) {
        inForceAt.clear();
        if (!reason.equals(lastReason)) {
            lastReason = reason;
            tell(() -> listener.disconnected(reason));
        }
    }

    private void tell(Runnable news) {
        try {
            news.run();
        } catch (RuntimeException e) {
            LOG.warn("The listener to {} failed", filter, e);
        }
    }
}
