package org.orrery.transport.mqtt.internal;

import java.util.Collection;
import java.util.concurrent.CopyOnWriteArrayList;
import org.orrery.api.PluginName;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/** Carries messages through an MQTT broker, at QoS 0 and with nothing retained. */
@Component(
        immediate = true,
        configurationPid = MqttBus.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = MqttSettings.class)
@PluginName("mqtt")
public final class MqttBus implements MessageBus {
    static final String PID = "org.orrery.transport.mqtt";

    private final Identity identity;
    private final Collection<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private volatile BrokerLink link;

    @Activate
    public MqttBus(@Reference Identity identity, MqttSettings settings) {
        this.identity = identity;
        link = new BrokerLink(settings, identity, subscribers);
        link.start();
    }

    /** Connects anew, keeping the subscriptions. */
    @Modified
    public void configure(MqttSettings settings) {
        link.stop();
        subscribers.forEach(subscriber -> subscriber.disconnected("the broker's settings changed"));
        link = new BrokerLink(settings, identity, subscribers);
        link.start();
    }

    @Deactivate
    public void close() {
        link.stop();
    }

    @Override
    public void publish(String topic, byte[] payload) {
        if (payload.length > MAX_PAYLOAD_BYTES) {
            // The broker would answer by closing the connection.
            throw new IllegalArgumentException(
                    "a message to %s has %d bytes, and the limit is %d"
                            .formatted(topic, payload.length, MAX_PAYLOAD_BYTES));
        }
        link.publish(topic, payload);
    }

    @Override
    public Subscription subscribe(String filter, Listener listener) {
        var subscriber = new Subscriber(filter, listener);
        subscribers.add(subscriber);
        link.subscribersChanged();
        return () -> {
            subscribers.remove(subscriber);
            link.subscribersChanged();
        };
    }
}
