package org.orrery.node.internal.messages;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.Home;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Will;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends and receives sealed messages over whichever bus is installed, without blocking a caller. A
 * node's messages to itself need no bus.
 */
@Component(service = Messenger.class)
public final class Messenger {
    private static final Logger LOG = LoggerFactory.getLogger(Messenger.class);
    private static final int SLOWEST_BYTES_PER_SECOND = 1_000;
    private static final String NO_BUS = "no message bus is installed";

    /** How long a faulty bus gets to close its subscriptions. */
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    /** Announcements that may wait for a slow bus. Further ones are dropped. */
    private static final int MAX_UNANNOUNCED = 1_000;

    private final Semaphore unannounced = new Semaphore(MAX_UNANNOUNCED);
    private final PluginSet<MessageBus> buses;
    private final String node;
    private final Censor censor;
    private final ScheduledExecutorService sender =
            new ScheduledThreadPoolExecutor(
                    1, Threads.named("messenger"), new ThreadPoolExecutor.DiscardPolicy());
    private final Runnable onBusChange = this::resubscribeSoon;

    private final Outbox outbox;

    private final List<Inbox> inboxes = new CopyOnWriteArrayList<>();

    /** The inboxes, and the subscriptions to topics outside the cluster. */
    private final List<Standing> standing = new CopyOnWriteArrayList<>();

    /** Only the sender's thread changes this. */
    private volatile @Nullable Plugin<MessageBus> bus;

    private volatile @Nullable String trouble = NO_BUS;

    @Activate
    public Messenger(@Reference Plugins plugins, @Reference Home home) throws IOException {
        buses = plugins.buses;
        node = home.node();
        Charter timings = home.charter();
        outbox =
                new Outbox(
                        sender,
                        home.settings().messageBytesPerSecond(),
                        timings.period(),
                        this::publish);
        censor =
                new Censor(
                        home.passport(),
                        timings,
                        Censor.siteOf(Path.of(home.settings().credentials())),
                        notice -> outbox.add(notice, MessageBus.Reach.EVERY));
        buses.watch(onBusChange);
        onBusChange.run();
        listen(
                Notice.class,
                MessageBus.Reach.EVERY,
                notice -> censor.heed((Notice) notice),
                connected -> {});
    }

    @Deactivate
    void deactivate() {
        buses.unwatch(onBusChange);
        standing.forEach(order -> sender.execute(order::close));
        sender.shutdown();
    }

    public Censor censor() {
        return censor;
    }

    /** Why there is no connection, if there is none. */
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    public void send(Message message, MessageBus.Reach reach) {
        boolean isTaken = false;
        if (message.addressee().filter(other -> !other.equals(node)).isEmpty()) {
            for (Inbox inbox : inboxes) {
                if (inbox.kind.isInstance(message)) {
                    inbox.onMessage.accept(message);
                    isTaken = true;
                }
            }
        }
        // The mapper's own node reports through a broker only to be found by another mapper.
        boolean staysHere =
                isTaken && (message.addressee().isPresent() || reach == MessageBus.Reach.ONE);
        if (!staysHere) {
            outbox.add(message, reach);
        }
    }

    /**
     * Publishes for users to read, on a topic of the cluster's. Each such message counts, so none
     * waits in the outbox for a newer one.
     */
    public void announce(String topic, byte[] payload) {
        if (unannounced.tryAcquire()) {
            sender.execute(
                    () -> {
                        unannounced.release();
                        tell(
                                "A message on " + topic + " was not sent",
                                service -> service.publish(topic, MessageBus.Reach.EVERY, payload));
                    });
        }
    }

    /** Moves to the broker at this place in the cluster's list. */
    public void prefer(int broker) {
        sender.execute(() -> tell("The broker was not changed", service -> service.prefer(broker)));
    }

    /**
     * Listens to one kind of message until the subscription is closed. Neither callback may block.
     *
     * @param onConnection told of each broker that it comes into force at, and when it is at none
     */
    public MessageBus.Subscription listen(
            Class<? extends Message> kind,
            MessageBus.Reach reach,
            Consumer<Message> onMessage,
            Consumer<Boolean> onConnection) {
        Inbox inbox = new Inbox(kind, reach, onMessage, onConnection);
        inboxes.add(inbox);
        MessageBus.Subscription subscription =
                keepUp(
                        service -> service.subscribe(MessageCodec.filter(kind, node), reach, inbox),
                        inbox,
                        () -> onConnection.accept(false));
        return () -> {
            inboxes.remove(inbox);
            subscription.close();
        };
    }

    /**
     * Listens to a topic outside the cluster, whose messages are neither sealed nor read, until the
     * subscription is closed.
     */
    public MessageBus.Subscription listenOutside(String filter, MessageBus.Listener listener) {
        return keepUp(
                service -> service.subscribeOutside(filter, listener),
                listener,
                () -> listener.disconnected(NO_BUS));
    }

    /**
     * Publishes on such a topic. Unlike all else here, it blocks until a broker has the message.
     */
    public void publishOutside(String topic, byte[] payload) throws IOException {
        // A bus has its own limits, and says why it gives up. This one is only for a bus that
        // hangs.
        Duration limit =
                Plugin.PROMPTLY
                        .multipliedBy(4)
                        .plusSeconds(payload.length / SLOWEST_BYTES_PER_SECOND);
        inUse().run(limit, service -> service.publishOutside(topic, payload));
    }

    /** Listens to a topic of the cluster's whose messages the listener opens by itself. */
    MessageBus.Subscription listenUnopened(String filter, MessageBus.Listener listener) {
        return keepUp(
                service -> service.subscribe(filter, MessageBus.Reach.EVERY, listener),
                listener,
                () -> {});
    }

    /** Publishes on such a topic, on the caller's thread and past the outbox. */
    void publishTo(String addressee, String topic, byte[] payload) throws IOException {
        inUse().run(Plugin.PROMPTLY, service -> service.publishTo(addressee, topic, payload));
    }

    private Plugin<MessageBus> inUse() throws IOException {
        return Optional.ofNullable(bus).orElseThrow(() -> new IOException(NO_BUS));
    }

    private MessageBus.Subscription keepUp(
            Plugin.Call<MessageBus, MessageBus.Subscription> subscribe,
            MessageBus.Listener listener,
            Runnable onLoss) {
        Standing order = new Standing(subscribe, listener, onLoss);
        standing.add(order);
        sender.execute(order::open);
        return () -> {
            standing.remove(order);
            sender.execute(order::close);
        };
    }

    private int publish(Message message, MessageBus.Reach reach) {
        String topic = MessageCodec.topic(message);
        AtomicInteger size = new AtomicInteger();
        tell(
                "A message on " + topic + " was not sent",
                service -> {
                    byte[] sealed = censor.seal(message);
                    size.set(sealed.length);
                    service.publish(topic, reach, sealed);
                });
        return size.get();
    }

    private void tell(String failure, Plugin.Action<MessageBus> action) {
        try {
            if (bus != null) {
                inUse().run(Plugin.PROMPTLY, action);
            }
        } catch (IOException e) {
            LOG.warn("{}: {}", failure, e.getMessage());
            resubscribeSoon();
        }
    }

    private void resubscribeSoon() {
        sender.execute(this::resubscribe);
    }

    private void resubscribe() {
        List<Plugin<MessageBus>> installed = buses.inTurn();
        Plugin<MessageBus> old = bus;
        boolean isThere = old != null && installed.contains(old);
        if (!isThere || isToGiveWay(requireNonNull(old), installed.get(0))) {
            // A bus that has been removed has taken its subscriptions with it.
            if (isThere) {
                abandon(requireNonNull(old));
            }
            bus = installed.isEmpty() ? null : installed.get(0);
            trouble = bus == null ? NO_BUS : "not connected yet";
            Will will = new Will(node);
            tell(
                    "No will was left",
                    service -> service.leaveWill(MessageCodec.topic(will), censor.seal(will)));
            for (Standing order : standing) {
                order.subscription = null;
                order.onLoss.run();
                order.open();
            }
        }
    }

    /** One that has failed lately does not get its place back while its stand-in works. */
    private static boolean isToGiveWay(Plugin<MessageBus> inUse, Plugin<MessageBus> first) {
        return !first.equals(inUse)
                && (first.notice().isEmpty() || (inUse.isSetAside() && !first.isSetAside()));
    }

    private void abandon(Plugin<MessageBus> former) {
        List<MessageBus.Subscription> open =
                standing.stream().flatMap(order -> Stream.ofNullable(order.subscription)).toList();
        try {
            former.run(FAREWELL, service -> open.forEach(MessageBus.Subscription::close));
        } catch (IOException e) {
            LOG.warn("A bus that is out of use keeps its subscriptions: {}", e.getMessage());
        }
    }

    /**
     * A subscription that is made anew with each bus. Only the sender's thread opens and closes it.
     */
    private final class Standing {
        private final Plugin.Call<MessageBus, MessageBus.Subscription> subscribe;
        private final MessageBus.Listener listener;
        private final Runnable onLoss;
        private MessageBus.@Nullable Subscription subscription;

        Standing(
                Plugin.Call<MessageBus, MessageBus.Subscription> subscribe,
                MessageBus.Listener listener,
                Runnable onLoss) {
            this.subscribe = subscribe;
            this.listener = listener;
            this.onLoss = onLoss;
        }

        void open() {
            try {
                if (bus != null && subscription == null) {
                    subscription = inUse().call(Plugin.PROMPTLY, subscribe);
                }
            } catch (IOException e) {
                resubscribeSoon();
                listener.disconnected(String.valueOf(e.getMessage()));
            }
        }

        void close() {
            MessageBus.Subscription open = subscription;
            if (open != null) {
                tell("A subscription was not closed", service -> open.close());
            }
        }
    }

    private final class Inbox implements MessageBus.Listener {
        private final Class<? extends Message> kind;
        private final MessageBus.Reach reach;
        private final Consumer<Message> onMessage;
        private final Consumer<Boolean> onConnection;

        Inbox(
                Class<? extends Message> kind,
                MessageBus.Reach reach,
                Consumer<Message> onMessage,
                Consumer<Boolean> onConnection) {
            this.kind = kind;
            this.reach = reach;
            this.onMessage = onMessage;
            this.onConnection = onConnection;
        }

        @Override
        public void received(String topic, byte[] sealed) {
            censor.open(kind, topic, sealed).ifPresent(onMessage);
        }

        @Override
        public void connected() {
            trouble = null;
            onConnection.accept(true);
        }

        @Override
        public void disconnected(String reason) {
            if (reach == MessageBus.Reach.EVERY) {
                trouble = reason;
            }
            onConnection.accept(false);
        }
    }
}
