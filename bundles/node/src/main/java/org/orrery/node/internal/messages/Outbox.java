package org.orrery.node.internal.messages;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.protocol.message.Message;

/**
 * Holds the newest unsent message of each topic, and keeps each topic to a rate. Where a link is
 * slow, a burst of states then costs one message, and not a queue in which beacons and reports grow
 * old.
 */
final class Outbox {
    private final ScheduledExecutorService thread;
    private final double bytesPerSecond;
    private final Duration longestRest;
    private final Post post;
    private final Map<String, Letter> unsent = new HashMap<>();

    /** The topics that are being sent, or rest after that. */
    private final Set<String> busy = new HashSet<>();

    /**
     * {@code post} is called on {@code thread}. No topic rests for longer than {@code longestRest}.
     */
    Outbox(
            ScheduledExecutorService thread,
            double bytesPerSecond,
            Duration longestRest,
            Post post) {
        this.thread = thread;
        this.bytesPerSecond = bytesPerSecond;
        this.longestRest = longestRest;
        this.post = post;
    }

    synchronized void add(Message message, MessageBus.Reach reach) {
        String topic = MessageCodec.topic(message);
        unsent.put(topic, new Letter(message, reach));
        if (busy.add(topic)) {
            thread.execute(() -> attend(topic));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The post reports its own failures.
    private void attend(String topic) {
        Letter letter = takeOrRetire(topic);
        if (letter != null) {
            long restNanos =
                    (long) (post.send(letter.message(), letter.reach()) / bytesPerSecond * 1e9);
            thread.schedule(
                    () -> attend(topic),
                    Math.min(restNanos, longestRest.toNanos()),
                    TimeUnit.NANOSECONDS);
        }
    }

    private synchronized @Nullable Letter takeOrRetire(String topic) {
        Letter letter = unsent.remove(topic);
        if (letter == null) {
            busy.remove(topic);
        }
        return letter;
    }

    /** Sends a message without throwing, and returns how many bytes it took. */
    interface Post {
        int send(Message message, MessageBus.Reach reach);
    }

    private record Letter(Message message, MessageBus.Reach reach) {}
}
