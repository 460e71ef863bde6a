package org.orrery.transport.mqtt.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.MessageBus.Listener;
import org.orrery.api.transport.MessageBus.Reach;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/**
 * Carries the cluster's messages through MQTT brokers, at QoS 0 and with nothing retained. It
 * connects at the first subscription, so that a will left before that costs no second login.
 */
@Component(
        immediate = true,
        configurationPid = MqttBus.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = MqttSettings.class)
@PluginName("mqtt")
public final class MqttBus implements MessageBus {
    static final String PID = "org.orrery.transport.mqtt";

    private final Identity identity;

    /** Under an id that can be guessed, a twin of this node or an impostor would evict it. */
    private final String clientId = "orrery-" + Long.toHexString(new SecureRandom().nextLong());

    private final Collection<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private MqttSettings settings;
    private @Nullable LastWill will;
    private volatile Brokers brokers;

    private final Runnable onNews = this::followRoll;

    @Activate
    public MqttBus(@Reference Identity identity, MqttSettings settings) {
        this.identity = identity;
        this.settings = settings;
        brokers = newBrokers();
        identity.watch(onNews);
    }

    /** Connects anew, keeping the subscriptions. */
    @Modified
    public synchronized void configure(MqttSettings changed) {
        settings = changed;
        brokers.stop();
        subscribers.forEach(subscriber -> subscriber.disconnected("the brokers' settings changed"));
        brokers = newBrokers();
        if (!subscribers.isEmpty()) {
            brokers.start();
        }
    }

    @Deactivate
    public synchronized void close() {
        identity.unwatch(onNews);
        brokers.stop();
    }

    /** MQTT takes a will only with a login. */
    @Override
    public synchronized void leaveWill(String topic, byte[] payload) {
        will = new LastWill(topic, payload);
        configure(settings);
    }

    @Override
    public void prefer(int broker) {
        brokers.prefer(broker);
    }

    @Override
    public void publish(String topic, Reach reach, byte[] payload) {
        requireCarriable(topic, payload);
        brokers.publish(topic, reach, payload);
    }

    @Override
    public void publishTo(String node, String topic, byte[] payload) {
        requireCarriable(topic, payload);
        brokers.publishTo(node, topic, payload);
    }

    @Override
    public synchronized Subscription subscribe(String filter, Reach reach, Listener listener) {
        return add(new Subscriber(filter, false, reach, listener));
    }

    /** At QoS 1. A retained message is passed over, or it would come again with each connection. */
    @Override
    public synchronized Subscription subscribeOutside(String filter, Listener listener) {
        return add(new Subscriber(filter, true, Reach.EVERY, listener));
    }

    /** At QoS 1, through the broker in use. */
    @Override
    public void publishOutside(String topic, byte[] payload) throws IOException {
        try {
            brokers.publishOutside(topic, payload);
        } catch (Outage e) {
            throw new IOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the message to " + topic + " was given up");
        }
    }

    private static void requireCarriable(String topic, byte[] payload) {
        if (payload.length > MAX_PAYLOAD_BYTES) {
            // The broker would answer by closing the connection.
            throw new IllegalArgumentException(
                    "a message to %s has %d bytes, and the limit is %d"
                            .formatted(topic, payload.length, MAX_PAYLOAD_BYTES));
        }
    }

    private void followRoll() {
        brokers.followRoll();
    }

    private Brokers newBrokers() {
        return new Brokers(
                settings, clientId, identity, subscribers, settings.leavesWill() ? will : null);
    }

    private Subscription add(Subscriber subscriber) {
        subscribers.add(subscriber);
        brokers.start();
        brokers.changed();
        return () -> {
            subscribers.remove(subscriber);
            brokers.changed();
        };
    }
}
