package org.orrery.node.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.orrery.api.host.Mail;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.Threads;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out whether messages get to other nodes and back, and answers when they ask the same. */
final class Echo implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Echo.class);
    private static final byte CALL = 0;
    private static final byte ANSWER = 1;
    private static final int LETTER_BYTES = 1 + Long.BYTES;

    /** Any letter may be lost. */
    private static final int CALLS = 3;

    private final Mail.Box box;
    private final Thread thread = Threads.named("echo").newThread(this::attend);
    private final Map<Long, CountDownLatch> awaited = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();

    Echo(Mail mail) {
        box = mail.open("echo");
        thread.start();
    }

    /** Whether any of these nodes answers in time. */
    boolean hears(List<String> nodes, Duration limit) throws InterruptedException {
        long token = random.nextLong();
        CountDownLatch answer = new CountDownLatch(1);
        awaited.put(token, answer);
        try {
            for (int call = 0; call < CALLS && !nodes.isEmpty(); call++) {
                nodes.forEach(node -> send(node, CALL, token));
                if (answer.await(limit.toNanos() / CALLS, TimeUnit.NANOSECONDS)) {
                    return true;
                }
            }
            return false;
        } finally {
            awaited.remove(token);
        }
    }

    @Override
    public void close() {
        box.close();
        thread.interrupt();
    }

    private void attend() {
        try {
            while (true) {
                box.take(Plugin.UNTIL_DONE)
                        .filter(letter -> letter.text().length == LETTER_BYTES)
                        .ifPresent(this::read);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void read(Mail.Letter letter) {
        ByteBuffer text = ByteBuffer.wrap(letter.text());
        if (text.get() == CALL) {
            send(letter.sender(), ANSWER, text.getLong());
        } else {
            Optional.ofNullable(awaited.get(text.getLong())).ifPresent(CountDownLatch::countDown);
        }
    }

    private void send(String node, byte kind, long token) {
        try {
            box.send(node, ByteBuffer.allocate(LETTER_BYTES).put(kind).putLong(token).array());
        } catch (IOException e) {
            LOG.debug("Nothing was sent to {}: {}", node, e.getMessage());
        }
    }
}
