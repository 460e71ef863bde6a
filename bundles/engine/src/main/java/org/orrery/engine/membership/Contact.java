package org.orrery.engine.membership;

import org.jspecify.annotations.Nullable;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Term;

/** What a node knows of one mapper from its beacons. */
final class Contact {
    private final Charter charter;
    private final Pulse pulse;
    private Beacon beacon;

    /** When the latest report that the mapper has heard was written; null if it has heard none. */
    private @Nullable Long echoedAtNanos;

    private boolean willRead;
    private boolean isSuperseded;

    /** The end of the first spell since its last beacon in which the node could not listen. */
    private @Nullable Long excusedUntilNanos;

    Contact(Charter charter, Beacon first, long nowNanos) {
        this.charter = charter;
        this.pulse = new Pulse(charter, first.stalledMillis(), nowNanos);
        this.beacon = first;
    }

    Beacon beacon() {
        return beacon;
    }

    Term term() {
        return beacon.term();
    }

    void heard(Beacon next, long nowNanos) {
        pulse.heard(next.stalledMillis(), nowNanos);
        beacon = next;
        excusedUntilNanos = null;
        willRead = false;
        isSuperseded = false;
    }

    /**
     * A node holds one office at a time, so its term that has heard us later is the one that lasts.
     */
    void compareWith(Contact other, long nowNanos) {
        isSuperseded |=
                term().mapper().equals(other.term().mapper())
                        && other.echoAgeNanos(nowNanos) < echoAgeNanos(nowNanos);
    }

    void echoed(long writtenAtNanos) {
        if (echoedAtNanos == null || writtenAtNanos - echoedAtNanos > 0) {
            echoedAtNanos = writtenAtNanos;
        }
    }

    void readWill() {
        willRead = true;
    }

    /**
     * Only what was in doubt gets a fresh start: a mapper that had been given up stays so. It gets
     * one only, or a node that keeps trying a dead mapper's broker would never give that mapper up.
     */
    void excuse(long lastHeedNanos, long nowNanos) {
        if (excusedUntilNanos != null && excusedUntilNanos != lastHeedNanos) {
            return;
        }
        excusedUntilNanos = nowNanos;
        if (hearsUs(lastHeedNanos)) {
            echoedAtNanos = nowNanos;
        }
        if (isAlive(lastHeedNanos)) {
            pulse.excuse(nowNanos);
            willRead = false;
        }
    }

    boolean isAlive(long nowNanos) {
        return !beacon.resigning()
                && !isSuperseded
                && !pulse.hasStopped(nowNanos)
                && !(willRead && pulse.isLate(nowNanos));
    }

    /** Whether the mapper can be followed. */
    boolean hearsUs(long nowNanos) {
        return isAlive(nowNanos) && echoAgeNanos(nowNanos) < 2 * pulse.lostNanos();
    }

    /** Whether beacons, or the reports that they echo, are overdue. */
    boolean isShaky(long nowNanos) {
        return pulse.isLate(nowNanos)
                || echoAgeNanos(nowNanos) >= pulse.lateNanos() + charter.period().toNanos() * 3 / 4;
    }

    long echoAgeNanos(long nowNanos) {
        return echoedAtNanos == null ? Long.MAX_VALUE : nowNanos - echoedAtNanos;
    }
}
