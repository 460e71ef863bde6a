package org.orrery.node.internal.messages;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.orrery.api.host.Mail;
import org.orrery.api.model.Names;
import org.orrery.api.transport.MessageBus;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.node.internal.home.Passport;
import org.orrery.security.Papers;
import org.orrery.security.Veil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Plug-ins' letters, which travel on {@code letter/TO/FROM}. No code of a plug-in runs here. */
@Component(service = Mail.class)
public final class PostOffice implements Mail {
    private static final String TOPIC = "letter/";

    /** Letters that wait in one box. */
    private static final int MAX_WAITING = 128;

    /** A letter may come through each broker, and its copies arrive within this many others. */
    private static final int REMEMBERED = 1024;

    private final Passport passport;
    private final Messenger messenger;
    private final Veil veil;
    private final Map<String, Pigeonhole> boxes = new ConcurrentHashMap<>();
    private final Set<ByteBuffer> recentNonces = new LinkedHashSet<>();
    private final MessageBus.Subscription subscription;

    @Activate
    public PostOffice(@Reference Passport passport, @Reference Messenger messenger) {
        this.passport = passport;
        this.messenger = messenger;
        veil = passport.seal(Papers.MESSAGES).orElseThrow().veil();
        subscription = messenger.listenUnopened(TOPIC + passport.node() + "/+", new Counter());
    }

    @Deactivate
    void deactivate() {
        subscription.close();
    }

    @Override
    public Box open(String name) {
        Pigeonhole box = new Pigeonhole(name);
        boxes.put(name, box);
        return box;
    }

    private void sort(String topic, byte[] veiled) throws IOException {
        String sender = MessageCodec.sender(topic);
        DataInputStream letter =
                new DataInputStream(
                        new ByteArrayInputStream(
                                veil.lift(topic, veiled)
                                        .orElseThrow(
                                                () ->
                                                        new IOException(
                                                                "no node of this cluster wrote it"))));
        Pigeonhole box = boxes.get(letter.readUTF());
        if (passport.roll().barred().contains(sender)) {
            messenger.censor().drops().forbidden(topic, sender + " has been shut out");
        } else if (box != null && isNew(veiled)) {
            box.drop(new Letter(sender, letter.readAllBytes()));
        }
    }

    private synchronized boolean isNew(byte[] veiled) {
        if (recentNonces.size() > REMEMBERED) {
            recentNonces.remove(recentNonces.iterator().next());
        }
        return recentNonces.add(ByteBuffer.wrap(Arrays.copyOf(veiled, Veil.NONCE_BYTES)));
    }

    private final class Counter implements MessageBus.Listener {
        @Override
        public void received(String topic, byte[] veiled) {
            try {
                sort(topic, veiled);
            } catch (IOException e) {
                messenger.censor().drops().malformed(topic, String.valueOf(e.getMessage()));
            }
        }

        @Override
        public void connected() {}

        @Override
        public void disconnected(String reason) {}
    }

    private final class Pigeonhole implements Box {
        private final String name;
        private final BlockingQueue<Letter> waiting = new LinkedBlockingQueue<>(MAX_WAITING);

        Pigeonhole(String name) {
            this.name = name;
        }

        void drop(Letter letter) {
            waiting.offer(letter);
        }

        @Override
        public void send(String node, byte[] text) throws IOException {
            if (text.length > MAX_BYTES) {
                throw new IllegalArgumentException(
                        "a letter holds " + MAX_BYTES + " bytes at most, not " + text.length);
            }
            ByteArrayOutputStream letter = new ByteArrayOutputStream();
            new DataOutputStream(letter).writeUTF(name);
            letter.writeBytes(text);
            String topic = TOPIC + Names.require(node) + "/" + passport.node();
            messenger.publishTo(node, topic, veil.draw(topic, letter.toByteArray()));
        }

        @Override
        public Optional<Letter> take(Duration limit) throws InterruptedException {
            return Optional.ofNullable(waiting.poll(limit.toNanos(), TimeUnit.NANOSECONDS));
        }

        @Override
        public void close() {
            boxes.remove(name, this);
        }
    }
}
