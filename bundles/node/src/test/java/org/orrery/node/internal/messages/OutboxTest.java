package org.orrery.node.internal.messages;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.After;
import org.junit.Test;
import org.orrery.api.transport.MessageBus;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Will;

public class OutboxTest {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1);
    private final BlockingQueue<Message> sent = new LinkedBlockingQueue<>();

    @After
    public void stop() {
        thread.shutdownNow();
    }

    private static Notice state(int number) {
        return new Notice("n1", "state " + number, Map.of());
    }

    @Test
    public void aRestingTopicHoldsUpNoOtherAndThenSendsItsNewest() throws InterruptedException {
        Outbox outbox =
                new Outbox(
                        thread,
                        1,
                        Duration.ofDays(1),
                        (message, reach) -> {
                            sent.add(message);
                            return message instanceof Notice ? 1_000_000 : 0;
                        });
        outbox.add(state(1), MessageBus.Reach.ONE);
        assertThat(sent.take()).isEqualTo(state(1));
        outbox.add(state(2), MessageBus.Reach.ONE);
        outbox.add(state(3), MessageBus.Reach.ONE);
        outbox.add(new Will("n1"), MessageBus.Reach.ONE);
        assertThat(sent.take()).isEqualTo(new Will("n1"));

        Runnable endOfRest =
                thread.getQueue().stream()
                        .filter(task -> ((Delayed) task).getDelay(TimeUnit.HOURS) > 0)
                        .findAny()
                        .orElseThrow();
        assertThat(((Delayed) endOfRest).getDelay(TimeUnit.HOURS)).isLessThanOrEqualTo(24);
        endOfRest.run();
        assertThat(sent).containsExactly(state(3));
    }
}
