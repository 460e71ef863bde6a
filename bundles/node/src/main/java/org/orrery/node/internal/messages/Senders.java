package org.orrery.node.internal.messages;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.Envelope;
import org.orrery.formats.wire.MessageCodec;

/**
 * Which process speaks under each name, by the envelopes of its messages. It tells a twin, such as
 * a cloned machine, from a restart: a restart is at the same site, or comes after a silence.
 * Thread-safe.
 */
final class Senders {
    /** Two that are as old as this, to within the delay of a message, are ranked by their sites. */
    private static final long TIE_NANOS = Duration.ofSeconds(2).toNanos();

    /** What is to become of a message. */
    enum Verdict {
        FRESH,
        /** It has come before, as it does through each of several brokers. */
        REPEATED,
        /** A later one has come on its topic. */
        STALE,
        /** Another site speaks under its sender's name. */
        CONTESTED
    }

    private final Charter timings;
    private final String self;
    private final Map<String, Voice> holders = new HashMap<>();
    private final Map<String, Voice> rivals = new HashMap<>();

    /** For the node {@code self}, which sends {@code own} at {@code nowNanos}. */
    Senders(Charter timings, String self, Envelope own, long nowNanos) {
        this.timings = timings;
        this.self = self;
        holders.put(self, new Voice(own, nowNanos));
    }

    synchronized Verdict hear(String topic, Envelope envelope, long nowNanos) {
        String name = MessageCodec.sender(topic);
        requireNonNull(holders.get(self)).heardAtNanos = nowNanos;
        Voice holder = holders.get(name);
        if (holder != null && holder.site != envelope.site() && !isSilent(holder, nowNanos)) {
            Voice rival = rivals.get(name);
            if (rival == null || rival.life != envelope.life() || isSilent(rival, nowNanos)) {
                rival = new Voice(envelope, nowNanos);
                rivals.put(name, rival);
            }
            rival.hear(topic, envelope, nowNanos);
            return Verdict.CONTESTED;
        }
        if (name.equals(self)) {
            return Verdict.REPEATED;
        }
        if (holder == null || holder.life != envelope.life()) {
            holder = new Voice(envelope, nowNanos);
            holders.put(name, holder);
            rivals.remove(name);
        }
        return holder.hear(topic, envelope, nowNanos);
    }

    /** Whether a will is that of the process that speaks under its name, as far as is known. */
    synchronized boolean isOfHolder(String name, Envelope will) {
        Voice holder = holders.get(name);
        return holder == null || holder.life == will.life();
    }

    /**
     * By name, the site of the younger of two processes that have spoken side by side for a period.
     * Every listener picks the same one, whichever it heard first.
     */
    synchronized Map<String, Integer> twins(long nowNanos) {
        Map<String, Integer> twins = new HashMap<>();
        rivals.values().removeIf(rival -> isSilent(rival, nowNanos));
        rivals.forEach(
                (name, rival) -> {
                    Voice holder = requireNonNull(holders.get(name));
                    if (holder.speaksBeside(rival, timings.period())) {
                        twins.put(name, holder.isSeniorTo(rival) ? rival.site : holder.site);
                    }
                });
        return twins;
    }

    /** The version of the roll that each other node last had. */
    synchronized Map<String, Long> rolls() {
        Map<String, Long> rolls = new HashMap<>();
        holders.forEach((name, holder) -> rolls.put(name, (long) holder.roll));
        rolls.remove(self);
        return rolls;
    }

    private boolean isSilent(Voice voice, long nowNanos) {
        return nowNanos - voice.heardAtNanos >= timings.lostAfter().toNanos();
    }

    /** One process, by this node's clock. */
    private static final class Voice {
        final int site;
        final int life;
        final long firstHeardAtNanos;
        final Map<String, Integer> serials = new HashMap<>();
        long bornAtNanos;
        long heardAtNanos;
        int roll;

        Voice(Envelope first, long nowNanos) {
            site = first.site();
            life = first.life();
            firstHeardAtNanos = nowNanos;
            bornAtNanos = nowNanos;
            heardAtNanos = nowNanos;
        }

        Verdict hear(String topic, Envelope envelope, long nowNanos) {
            Integer last = serials.get(topic);
            // Serials may wrap round.
            if (last != null && envelope.serial() - last <= 0) {
                return envelope.serial() == last ? Verdict.REPEATED : Verdict.STALE;
            }
            serials.put(topic, envelope.serial());
            heardAtNanos = nowNanos;
            roll = Math.max(roll, envelope.roll());
            // Delay only ever makes a sender look younger.
            long born = nowNanos - Duration.ofSeconds(envelope.ageSeconds()).toNanos();
            bornAtNanos = born - bornAtNanos < 0 ? born : bornAtNanos;
            return Verdict.FRESH;
        }

        boolean speaksBeside(Voice other, Duration span) {
            return Stream.of(heardAtNanos, other.heardAtNanos)
                    .allMatch(
                            last ->
                                    last - firstHeardAtNanos >= span.toNanos()
                                            && last - other.firstHeardAtNanos >= span.toNanos());
        }

        boolean isSeniorTo(Voice other) {
            long leadNanos = other.bornAtNanos - bornAtNanos;
            return Math.abs(leadNanos) < TIE_NANOS ? site < other.site : leadNanos > 0;
        }
    }
}
