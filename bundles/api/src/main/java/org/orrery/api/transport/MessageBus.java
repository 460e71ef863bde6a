package org.orrery.api.transport;

import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Carries small messages between the nodes of one cluster.
 *
 * <p>Messages hold state and the newest wins, so a bus may lose, repeat or reorder them, and should
 * drop what it cannot send now. Topics are paths such as {@code report/n1}, relative to the
 * cluster: a bus keeps clusters that share a broker apart.
 */
@ConsumerType
public interface MessageBus {
    /** The largest payload that a bus must be able to carry. */
    int MAX_PAYLOAD_BYTES = 8 << 20;

    /** Sends a message if there is a connection. May block briefly, never for a reconnection. */
    void publish(String topic, byte[] payload);

    /**
     * Listens to a topic, across reconnections, until the subscription is closed.
     *
     * @param filter a topic in which a level may be {@code +}, for any
     */
    Subscription subscribe(String filter, Listener listener);

    /** Hears messages and changes of the connection, on the bus's thread: it must not block. */
    @ProviderType
    interface Listener {
        /** A message arrived. */
        void received(String topic, byte[] payload);

        /** The subscription is in force, for the first time or again. */
        void connected();

        /** There is no connection, for a reason that a user can act on and that holds no secret. */
        void disconnected(String reason);
    }

    /** Ends a subscription. */
    @ConsumerType
    interface Subscription extends AutoCloseable {
        @Override
        void close();
    }
}
