package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.orrery.api.transport.MessageBus;

/** Keeps what a listener hears, a line for each. */
final class Ear implements MessageBus.Listener {
    static final String POISON = "poison";

    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

    String next() throws InterruptedException {
        return heard.poll(30, SECONDS);
    }

    @Override
    public void received(String topic, byte[] payload) {
        String text = new String(payload, UTF_8);
        if (text.equals(POISON)) {
            throw new IllegalStateException("a listener's bug");
        }
        heard.add(topic + ": " + text);
    }

    @Override
    public void connected() {
        heard.add("connected");
    }

    @Override
    public void disconnected(String reason) {
        heard.add(reason);
    }
}
