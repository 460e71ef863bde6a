package org.orrery.api.transport;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Carries small messages between the nodes of one cluster.
 *
 * <p>Messages hold state and the newest wins, so a bus may lose, repeat or reorder them, and should
 * drop what it cannot send now. Topics are paths such as {@code report/n1}, relative to the
 * cluster: a bus keeps clusters that share a broker apart.
 *
 * <p>A cluster may have several brokers, which know nothing of each other. A node uses one at a
 * time, and a candidate for mapper is connected to the others as well.
 */
@ConsumerType
public interface MessageBus {
    /** The largest payload that a bus must be able to carry. */
    int MAX_PAYLOAD_BYTES = 8 << 20;

    /**
     * The IP traffic class for messages: DSCP AF42 and "low delay", which most queues serve first.
     */
    int TRAFFIC_CLASS = 0x90;

    /** Sends a message if there is a connection. May block briefly, never for a reconnection. */
    void publish(String topic, Reach reach, byte[] payload);

    /**
     * The same, for a message that one node listens to at every broker that it is connected to. A
     * bus that knows which those are spares the others.
     */
    default void publishTo(String node, String topic, byte[] payload) {
        publish(topic, Reach.EVERY, payload);
    }

    /**
     * Listens to a topic, across reconnections, until the subscription is closed.
     *
     * @param filter a topic in which a level may be {@code +}, for any
     */
    Subscription subscribe(String filter, Reach reach, Listener listener);

    /**
     * Listens, at every broker that this node is connected to, to a topic that is not the
     * cluster's, such as a sensor's.
     *
     * @param filter as the brokers know it, in their own syntax
     * @throws IOException if this bus has no such topics
     */
    default Subscription subscribeOutside(String filter, Listener listener) throws IOException {
        throw new IOException("this message bus has no topics outside the cluster");
    }

    /**
     * Publishes on such a topic, and returns once a broker has acknowledged the message.
     *
     * @throws IOException if none has, though one may have passed it on
     */
    default void publishOutside(String topic, byte[] payload) throws IOException {
        throw new IOException("this message bus has no topics outside the cluster");
    }

    /** Leaves a message for brokers to publish if this node's connection breaks, if they can. */
    default void leaveWill(String topic, byte[] payload) {}

    /**
     * Moves to another broker, if there are several. A bus also moves on by itself when a
     * connection fails.
     *
     * @param broker its place in the cluster's list, which is counted round and round
     */
    default void prefer(int broker) {}

    /** Which brokers a message or a subscription goes to. */
    enum Reach {
        /** The one in use. */
        ONE,
        /** All that this node is connected to. */
        EVERY
    }

    /** Hears messages and changes of the connection, on the bus's threads: it must not block. */
    @ProviderType
    interface Listener {
        /** A message arrived. */
        void received(String topic, byte[] payload);

        /** The subscription is in force at a broker, for the first time or again. */
        void connected();

        /** It is in force at none, for a reason that a user can act on and that holds no secret. */
        void disconnected(String reason);
    }

    /** Ends a subscription. */
    @ConsumerType
    interface Subscription extends AutoCloseable {
        @Override
        void close();
    }
}
