package org.orrery.kit;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.Test;
import org.orrery.api.transport.MessageBus;

/**
 * What a node relies on in a {@link MessageBus}. Since one may lose messages, each is repeated
 * until it is heard.
 */
public abstract class MessageBusContract extends Contract {
    private static final Duration REPEAT = Duration.ofSeconds(2);

    /** A new bus for the node of this name, in one cluster with the others of this test. */
    protected abstract MessageBus join(String node) throws Exception;

    @Test
    public void itHasAName() throws Exception {
        assertNamed(join("a1"));
    }

    @Test
    public void aSubscriberHearsItsTopicsAndNoOthers() throws Exception {
        MessageBus sender = join("b1");
        Ear reports = new Ear(join("b2"), "report/+");
        byte[] payload = new byte[100_000];
        new Random(0).nextBytes(payload);
        Message first =
                reports.await(
                        () -> {
                            sender.publish("notice/b1", MessageBus.Reach.EVERY, new byte[1]);
                            sender.publish("report/b1", MessageBus.Reach.EVERY, payload);
                        });
        assertEquals("report/b1", first.topic());
        assertArrayEquals(payload, first.payload());
    }

    @Test
    public void aMessageForOneNodeReachesItUnderAnyName() throws Exception {
        MessageBus sender = join("c@1");
        Ear letters = new Ear(join("c=é"), "letter/c=é/+");
        assertEquals(
                "letter/c=é/c@1",
                letters.await(() -> sender.publishTo("c=é", "letter/c=é/c@1", new byte[1]))
                        .topic());
    }

    @Test
    public void aSubscriptionThatIsClosedHearsNoMoreAndItsTwinDoes() throws Exception {
        MessageBus sender = join("d1");
        MessageBus receiver = join("d2");
        Ear closed = new Ear(receiver, "report/+");
        Ear open = new Ear(receiver, "report/+");
        closed.subscription.close();
        open.await(() -> sender.publish("report/d1", MessageBus.Reach.EVERY, new byte[1]));
        assertEquals(List.of(), List.copyOf(closed.heard));
    }

    private record Message(String topic, byte[] payload) {}

    private static final class Ear implements MessageBus.Listener {
        final BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        final MessageBus.Subscription subscription;
        private final CountDownLatch connection = new CountDownLatch(1);

        Ear(MessageBus bus, String filter) throws InterruptedException {
            subscription = bus.subscribe(filter, MessageBus.Reach.EVERY, this);
            assertTrue(
                    "it never said that it is connected",
                    connection.await(PATIENCE.toSeconds(), TimeUnit.SECONDS));
        }

        Message await(Runnable send) throws InterruptedException {
            for (long tries = PATIENCE.dividedBy(REPEAT); tries > 0; tries--) {
                send.run();
                Message message = heard.poll(REPEAT.toMillis(), TimeUnit.MILLISECONDS);
                if (message != null) {
                    return message;
                }
            }
            throw new AssertionError("no message arrived");
        }

        @Override
        public void received(String topic, byte[] payload) {
            heard.add(new Message(topic, payload));
        }

        @Override
        public void connected() {
            connection.countDown();
        }

        @Override
        public void disconnected(String reason) {}
    }
}
