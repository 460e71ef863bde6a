package org.orrery.web.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.orrery.api.host.Badge;
import org.orrery.protocol.cluster.Refusal;

/** How many more requests each credential may make: a token bucket for each. Thread-safe. */
final class Allowances {
    /** A credential that has been quiet may make this many seconds' requests at once. */
    private static final int BURST_SECONDS = 2;

    private final int perSecond;
    private final LongSupplier clockNanos;

    /** By serial, when all of a credential's requests so far will have been paid for. */
    private final Map<Long, Long> paidAtNanos = new HashMap<>();

    Allowances(int perSecond, LongSupplier clockNanos) {
        this.perSecond = perSecond;
        this.clockNanos = clockNanos;
    }

    /** Counts a request, or refuses it. */
    synchronized void spend(Badge caller) throws Refusal {
        long now = clockNanos.getAsLong();
        long owedNanos = Math.max(0, paidAtNanos.getOrDefault(caller.serial(), now) - now);
        if (owedNanos >= TimeUnit.SECONDS.toNanos(BURST_SECONDS)) {
            throw new Refusal(
                    Refusal.Kind.TOO_MANY,
                    caller.name() + " makes more than " + perSecond + " requests a second");
        }
        paidAtNanos.put(caller.serial(), now + owedNanos + TimeUnit.SECONDS.toNanos(1) / perSecond);
    }
}
