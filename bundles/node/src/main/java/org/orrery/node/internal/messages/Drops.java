package org.orrery.node.internal.messages;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.orrery.protocol.cluster.Checkup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the messages that a node has dropped. Thread-safe. */
public final class Drops {
    private static final Logger LOG = LoggerFactory.getLogger(Drops.class);

    private final AtomicLong malformed = new AtomicLong();
    private final AtomicLong stale = new AtomicLong();
    private final AtomicLong forbidden = new AtomicLong();

    void malformed(String topic, String cause) {
        count(malformed, topic, cause);
    }

    /** With several brokers this is an everyday matter, so it is not logged. */
    void stale() {
        stale.incrementAndGet();
    }

    void forbidden(String topic, String cause) {
        count(forbidden, topic, cause);
    }

    public Checkup.Dropped totals() {
        return new Checkup.Dropped(malformed.get(), stale.get(), forbidden.get());
    }

    /** It holds no count, since each change of a notice is journalled on every candidate. */
    List<String> notices() {
        return malformed.get() + forbidden.get() == 0
                ? List.of()
                : List.of(
                        "it has dropped malformed or forbidden messages; 'doctor' there has the counts");
    }

    /**
     * Only the 1st, 2nd, 4th and so on are logged, so that a flood cannot push all else out of the
     * log.
     */
    private static void count(AtomicLong counter, String topic, String cause) {
        long count = counter.incrementAndGet();
        if (Long.bitCount(count) == 1) {
            LOG.warn("A message on {} was dropped, number {} of its kind: {}", topic, count, cause);
        }
    }
}
