package org.orrery.engine.history;

import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lot;

/** The fact that a history has under one key. */
final class Entry {
    Fact fact;

    long position;

    @Nullable Object source;
    long learntAtNanos;

    /** Of its key, which would take more room than all the rest. */
    final int hash;

    /** The next in its bucket of the {@link Entries}. */
    @Nullable Entry next;

    Entry(Fact fact, int hash) {
        this.fact = fact;
        this.hash = hash;
    }

    boolean isFrom(@Nullable Object reader) {
        return source != null && source.equals(reader);
    }

    Fact at(long nowNanos) {
        double heldSeconds = (nowNanos - learntAtNanos) / 1e9;
        if (fact instanceof Lot lot) {
            return lot.atAge(lot.ageSeconds() + heldSeconds);
        }
        return fact instanceof JobRecord job ? job.atAge(job.ageSeconds() + heldSeconds) : fact;
    }
}
