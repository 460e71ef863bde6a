package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.Message;
import org.orrery.api.transport.MessageBus;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.security.Seal;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends and receives sealed messages over whichever bus is installed, without blocking a caller.
 */
@Component(service = Messenger.class)
public final class Messenger {
    private static final Logger LOG = LoggerFactory.getLogger(Messenger.class);
    private static final String NO_BUS = "no message bus is installed";

    private final PluginSet<MessageBus> buses;
    private final Seal seal;
    private final ExecutorService sender =
            Executors.newSingleThreadExecutor(Threads.named("messenger"));
    private final Runnable onBusChange = this::resubscribeSoon;

    /** The newest unsent message of each topic, which bounds what a slow bus can hold up. */
    private final Map<String, Message> outbox = new ConcurrentHashMap<>();

    // Only the sender's thread touches these two.
    private final List<Inbox> inboxes = new ArrayList<>();
    private @Nullable Plugin<MessageBus> bus;

    private volatile @Nullable String trouble = NO_BUS;

    @Activate
    public Messenger(@Reference Plugins plugins, @Reference Home home) {
        buses = plugins.buses;
        seal = home.seal();
        buses.watch(onBusChange);
        onBusChange.run();
    }

    @Deactivate
    void deactivate() {
        buses.unwatch(onBusChange);
        sender.shutdown();
    }

    /** Why there is no connection, if there is none. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    void send(Message message) {
        String topic = MessageCodec.topic(message);
        if (outbox.put(topic, message) == null) {
            sender.execute(() -> publish(topic));
        }
    }

    /** Listens until the subscription is closed. Neither callback may block. */
    MessageBus.Subscription listen(
            String filter, Consumer<Message> onMessage, Runnable onConnected) {
        Inbox inbox = new Inbox(filter, onMessage, onConnected);
        sender.execute(
                () -> {
                    inboxes.add(inbox);
                    inbox.open();
                });
        return () ->
                sender.execute(
                        () -> {
                            inboxes.remove(inbox);
                            inbox.close();
                        });
    }

    private void publish(String topic) {
        Message message = requireNonNull(outbox.remove(topic));
        if (bus == null) {
            return;
        }
        try {
            byte[] payload = seal.close(topic, MessageCodec.encode(message));
            bus.run(Plugin.PROMPTLY, service -> service.publish(topic, payload));
        } catch (IOException e) {
            LOG.warn("A message on {} was not sent: {}", topic, e.getMessage());
        }
    }

    private void resubscribeSoon() {
        sender.execute(this::resubscribe);
    }

    private void resubscribe() {
        List<Plugin<MessageBus>> installed = buses.all();
        if (bus == null || !installed.contains(bus)) {
            // A bus that has been removed has taken its subscriptions with it.
            bus = installed.isEmpty() ? null : installed.get(0);
            trouble = bus == null ? NO_BUS : "not connected yet";
            inboxes.forEach(Inbox::open);
        }
    }

    private final class Inbox implements MessageBus.Listener {
        private final String filter;
        private final Consumer<Message> onMessage;
        private final Runnable onConnected;
        private MessageBus.@Nullable Subscription subscription;

        Inbox(String filter, Consumer<Message> onMessage, Runnable onConnected) {
            this.filter = filter;
            this.onMessage = onMessage;
            this.onConnected = onConnected;
        }

        void open() {
            subscription = null;
            try {
                if (bus != null) {
                    subscription =
                            bus.call(Plugin.PROMPTLY, service -> service.subscribe(filter, this));
                }
            } catch (IOException e) {
                disconnected(String.valueOf(e.getMessage()));
            }
        }

        void close() {
            MessageBus.Subscription open = subscription;
            try {
                if (bus != null && open != null) {
                    bus.run(Plugin.PROMPTLY, service -> open.close());
                }
            } catch (IOException e) {
                LOG.debug("The subscription to {} was not closed: {}", filter, e.getMessage());
            }
        }

        @Override
        public void received(String topic, byte[] sealed) {
            try {
                byte[] payload =
                        seal.open(topic, sealed)
                                .orElseThrow(() -> new IOException("no member sealed it"));
                onMessage.accept(MessageCodec.decode(topic, payload));
            } catch (IOException e) {
                LOG.warn("A message on {} was dropped: {}", topic, e.getMessage());
            }
        }

        @Override
        public void connected() {
            trouble = null;
            onConnected.run();
        }

        @Override
        public void disconnected(String reason) {
            trouble = reason;
        }
    }
}
