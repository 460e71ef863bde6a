package org.orrery.node.internal.items;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.orrery.api.model.Digest;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.ItemFiles;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Serial;
import org.orrery.store.BlobSource;
import org.orrery.store.FileStore;

/** Hands items to their outlets. The executor has one lot under way for each outlet at most. */
public final class Courier implements AutoCloseable {
    private final FileStore store;
    private final Messenger messenger;
    private final Consumer<ExecutorEvent> events;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Threads.named("delivery"));

    /**
     * For each topic, the last item that a broker has acknowledged. A file can be written twice,
     * and a message should not be sent so.
     */
    private final Map<String, Serial> published = new ConcurrentHashMap<>();

    public Courier(FileStore store, Messenger messenger, Consumer<ExecutorEvent> events) {
        this.store = store;
        this.messenger = messenger;
        this.events = events;
    }

    public void deliver(ExecutorEffect.Deliver order) {
        threads.execute(
                () -> {
                    try {
                        if (order.outlet().folder() != null) {
                            ItemFiles.copy(
                                    store, order.items(), Path.of(order.outlet().folder()), true);
                        } else {
                            publish(requireNonNull(order.outlet().topic()), order.items());
                        }
                        events.accept(new ExecutorEvent.HandedOver(order.lot()));
                    } catch (IOException | RuntimeException e) {
                        events.accept(
                                new ExecutorEvent.DeliveryFailed(
                                        order.lot(), String.valueOf(e.getMessage())));
                    }
                });
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void publish(String topic, List<Item> items) throws IOException {
        Map<Digest, Map<String, Digest>> blobs = new HashMap<>();
        int done = items.stream().map(Item::id).toList().lastIndexOf(published.get(topic)) + 1;
        for (Item item : items.subList(done, items.size())) {
            if (!blobs.containsKey(item.tree())) {
                blobs.put(
                        item.tree(),
                        store.list(item.tree(), BlobSource.NOWHERE).stream()
                                .collect(
                                        Collectors.toMap(
                                                FileStore.Listed::path, FileStore.Listed::blob)));
            }
            try (InputStream bytes =
                    store.open(
                            requireNonNull(requireNonNull(blobs.get(item.tree())).get(item.path())),
                            0)) {
                messenger.publishOutside(topic, bytes.readAllBytes());
            }
            published.put(topic, item.id());
        }
    }
}
