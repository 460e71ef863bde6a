package org.orrery.transport.mqtt.internal;

import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus.Listener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener and its filter. It hears only of changes, and cannot harm the connection. */
final class Subscriber {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriber.class);

    private final String filter;
    private final Listener listener;
    private boolean inForce;
    private @Nullable String lastReason;

    Subscriber(String filter, Listener listener) {
        this.filter = filter;
        this.listener = listener;
    }

    String filter() {
        return filter;
    }

    synchronized void offer(String topic, byte[] payload) {
        if (Topics.matches(filter, topic)) {
            tell(() -> listener.received(topic, payload));
        }
    }

    synchronized void connected() {
        if (!inForce) {
            inForce = true;
            lastReason = null;
            tell(listener::connected);
        }
    }

    synchronized void disconnected(String reason) {
        if (!reason.equals(lastReason)) {
            inForce = false;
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
