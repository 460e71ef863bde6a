package org.orrery.node.internal.items;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Serial;
import org.orrery.store.Trees;

/** Writes the messages of a topic to a folder, from which they are taken in as any files are. */
final class Spool implements MessageBus.Listener {
    /** A topic cannot be made to wait, so beyond this many its messages are dropped. */
    private static final int MAX_WAITING = Buffer.MAX_LIMIT;

    private final Path folder;
    private final String topic;
    private final DiskGauge disk;

    /** Tells this boot's files from those that an earlier one left. */
    private final String series = Serial.firstOf(UUID.randomUUID().toString()).series();

    private long heard;
    private long waiting;
    private long dropped;
    private String whyDropped = "";
    private @Nullable String whyDeaf;

    Spool(Path folder, String topic, DiskGauge disk) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.topic = topic;
        this.disk = disk;
        try (Stream<Path> files = Files.list(folder)) {
            waiting = files.count();
        }
    }

    @Override
    public synchronized void received(String from, byte[] payload) {
        try {
            Optional<String> obstacle =
                    waiting >= MAX_WAITING ? Optional.of("the buffer is full") : disk.fault();
            if (obstacle.isPresent()) {
                throw new IOException(obstacle.get());
            }
            Files.move(
                    Files.write(folder.resolve(".draft"), payload),
                    folder.resolve(String.format(Locale.ROOT, "%s-%09d", series, ++heard)),
                    StandardCopyOption.ATOMIC_MOVE);
            waiting++;
        } catch (IOException e) {
            dropped++;
            whyDropped = Trees.inWords(e);
        }
    }

    @Override
    public synchronized void connected() {
        whyDeaf = null;
    }

    @Override
    public synchronized void disconnected(String reason) {
        whyDeaf = reason;
    }

    synchronized void taken(int messages) {
        waiting -= messages;
    }

    synchronized Optional<String> trouble() {
        if (whyDeaf != null) {
            return Optional.of("it cannot listen to " + topic + ": " + whyDeaf);
        }
        return Optional.of(
                        "it has dropped "
                                + dropped
                                + " messages of "
                                + topic
                                + "; for the last, "
                                + whyDropped)
                .filter(words -> dropped > 0);
    }
}
