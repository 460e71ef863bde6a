package org.orrery.node.internal.items;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.engine.executor.Inlet;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.model.Seconds;
import org.orrery.store.Trees;

/**
 * Keeps the inlets open that the executor asks for. Each is looked at on a thread of its own, so a
 * slow folder holds up no other.
 */
public final class InletRunner implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofMillis(100);

    private final Home home;
    private final DiskGauge disk;
    private final Messenger messenger;
    private final Consumer<ExecutorEvent> events;
    private final FolderWatch watch = new FolderWatch();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("inlet"));
    private final Map<String, Gate> gates = new HashMap<>();

    public InletRunner(
            Home home, DiskGauge disk, Messenger messenger, Consumer<ExecutorEvent> events)
            throws IOException {
        this.home = home;
        this.disk = disk;
        this.messenger = messenger;
        this.events = events;
    }

    public synchronized void open(List<Inlet> inlets) {
        Map<String, Inlet> byKey =
                inlets.stream().collect(Collectors.toMap(Inlet::key, inlet -> inlet));
        byKey.keySet().forEach(key -> gates.computeIfAbsent(key, absent -> new Gate(key)));
        gates.forEach((key, gate) -> gate.want(byKey.get(key)));
    }

    public synchronized void acknowledge(Serial lot) {
        gates.values().forEach(gate -> gate.acknowledge(lot));
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        watch.close();
    }

    private synchronized boolean retire(Gate gate) {
        return gate.wanted == null && gates.remove(gate.key, gate);
    }

    /** One inlet, from its opening until it is closed and its last lot is safe. */
    private final class Gate {
        private final String key;
        private final Semaphore news = new Semaphore(0);
        private volatile @Nullable Inlet wanted;
        private volatile @Nullable Tray tray;
        private boolean hasStarted;

        // Only its own thread touches these.
        private @Nullable Buffer served;
        private @Nullable Spool spool;
        private MessageBus.@Nullable Subscription subscription;
        private @Nullable String told;

        Gate(String key) {
            this.key = key;
        }

        void want(@Nullable Inlet inlet) {
            wanted = inlet;
            if (!hasStarted) {
                hasStarted = true;
                threads.execute(this::run);
            }
        }

        void acknowledge(Serial lot) {
            Tray current = tray;
            if (current != null && current.acknowledge(lot)) {
                news.release();
            }
        }

        private void run() {
            try {
                while (tray != null || !retire(this)) {
                    String trouble = look();
                    if (wanted == null) {
                        // The executor forgets the trouble of an inlet that it closes.
                        told = null;
                    } else if (!Objects.equals(trouble, told)) {
                        told = trouble;
                        events.accept(new ExecutorEvent.InletTroubled(key, trouble));
                    }
                    if (news.tryAcquire(PERIOD.toMillis(), TimeUnit.MILLISECONDS)) {
                        news.drainPermits();
                    }
                }
            } catch (InterruptedException closed) {
                shut();
            }
        }

        /** Returns what is wrong, if anything. */
        private @Nullable String look() {
            Inlet inlet = wanted;
            try {
                if (tray == null && inlet != null) {
                    setUp(inlet);
                }
                Tray current = tray;
                if (current == null) {
                    return null;
                }
                if (inlet == null || !inlet.buffer().equals(served)) {
                    listen(false);
                    if (current.clear()) {
                        shut();
                    }
                    return null;
                }
                listen(inlet.listens());
                Optional<Lot> lot = current.take(inlet.room());
                if (lot.isPresent()) {
                    Optional.ofNullable(spool)
                            .ifPresent(from -> from.taken(lot.get().items().size()));
                    events.accept(new ExecutorEvent.Arrived(lot.get()));
                }

                return current.trouble()
                        .or(() -> Optional.ofNullable(spool).flatMap(Spool::trouble))
                        .orElse(null);
            } catch (IOException e) {
                return "it cannot take items in: " + Trees.inWords(e);
            } catch (UncheckedIOException | IllegalArgumentException e) {
                return "it cannot take items in: " + e.getMessage();
            }
        }

        private void setUp(Inlet inlet) throws IOException {
            Buffer buffer = inlet.buffer();
            Path folder =
                    buffer.watch() != null
                            ? Path.of(buffer.watch())
                            : home.folder().spool(inlet.mission(), buffer.id());
            spool = buffer.topic() == null ? null : new Spool(folder, buffer.topic(), disk);
            served = buffer;
            tray =
                    new Tray(
                            home.node(),
                            inlet,
                            folder,
                            spool == null ? Seconds.of(buffer.quietSeconds()) : Duration.ZERO,
                            home.store(),
                            watch);
        }

        private void listen(boolean isWanted) {
            if (isWanted && subscription == null) {
                subscription =
                        messenger.listenOutside(
                                requireNonNull(requireNonNull(served).topic()),
                                requireNonNull(spool));
            } else if (!isWanted && subscription != null) {
                subscription.close();
                subscription = null;
                requireNonNull(spool).connected();
            }
        }

        private void shut() {
            listen(false);
            Optional.ofNullable(tray).ifPresent(Tray::close);
            tray = null;
        }
    }
}
