package org.orrery.node.internal.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.orrery.api.host.Platform;
import org.orrery.api.host.Role;
import org.orrery.api.model.Digest;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.Envelope;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.node.internal.home.Passport;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Will;
import org.orrery.security.Papers;
import org.orrery.security.Roll;
import org.orrery.security.Seal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Seals this node's messages, and lets through only those of others that are whole, fresh and their
 * sender's to send. Brokers have made sure that a topic names its sender. Thread-safe.
 */
public final class Censor {
    private static final Logger LOG = LoggerFactory.getLogger(Censor.class);

    /** How long {@code status} goes on showing a twin that has been turned away. */
    private static final Duration CLASH_MEMORY = Duration.ofHours(1);

    private final Passport passport;
    private final Seal seal;
    private final Duration period;
    private final Consumer<Notice> announce;
    private final Drops drops = new Drops();
    private final int site;
    private final int life = new SecureRandom().nextInt();
    private final long bornAtNanos = System.nanoTime();
    private final AtomicInteger serials = new AtomicInteger();
    private final Senders senders;
    private final Map<String, Long> clashedAtNanos = new ConcurrentHashMap<>();
    private final AtomicLong nextNoticeAtNanos = new AtomicLong(bornAtNanos);

    /** {@code announce} publishes what others have shown that they do not know. */
    Censor(Passport passport, Charter timings, int site, Consumer<Notice> announce)
            throws IOException {
        this.passport = passport;
        this.seal =
                passport.seal(Papers.MESSAGES)
                        .orElseThrow(() -> new IOException("the credential is not a node's"));
        this.period = timings.period();
        this.site = site;
        this.announce = announce;
        senders = new Senders(timings, passport.node(), envelope(new byte[0]), bornAtNanos);
    }

    /** Names a node's folder on one boot of one machine. A copy of the folder has another name. */
    static int siteOf(Path folder) throws IOException {
        String place =
                Platform.boot() + Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
        return ByteBuffer.wrap(Digest.newHash().digest(place.getBytes(UTF_8))).getInt();
    }

    public Drops drops() {
        return drops;
    }

    public Map<String, Long> rollsOfOthers() {
        return senders.rolls();
    }

    /** What an operator should know. */
    public List<String> notices() {
        clashedAtNanos.values().removeIf(at -> System.nanoTime() - at > CLASH_MEMORY.toNanos());
        return Stream.concat(
                        clashedAtNanos.keySet().stream()
                                .sorted()
                                .map(name -> "it has turned away a second node named " + name),
                        drops.notices().stream())
                .toList();
    }

    byte[] seal(Message message) throws IOException {
        return seal.close(
                MessageCodec.topic(message), envelope(MessageCodec.encode(message)).bytes());
    }

    /** The message, unless it is to be dropped. */
    Optional<Message> open(Class<? extends Message> kind, String topic, byte[] sealed) {
        try {
            Envelope envelope =
                    Envelope.of(
                            seal.open(topic, sealed)
                                    .orElseThrow(
                                            () ->
                                                    new IOException(
                                                            "no node of this cluster sealed it")));
            return passes(kind, topic, envelope)
                    ? Optional.of(MessageCodec.decode(topic, envelope.body()))
                    : Optional.empty();
        } catch (IOException e) {
            drops.malformed(topic, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Acts on another node's notice. */
    void heed(Notice notice) {
        try {
            passport.adopt(notice.roll());
        } catch (IOException e) {
            drops.malformed(MessageCodec.topic(notice), String.valueOf(e.getMessage()));
        }
        if (passport.roll().candidate(notice.sender()).isPresent()) {
            giveWayIfAmong(notice.twins());
        }
    }

    private boolean passes(Class<? extends Message> kind, String topic, Envelope envelope) {
        String sender = MessageCodec.sender(topic);
        if (kind == Will.class) {
            return !sender.equals(passport.node()) && senders.isOfHolder(sender, envelope);
        }
        Senders.Verdict verdict = senders.hear(topic, envelope, System.nanoTime());
        if (verdict == Senders.Verdict.STALE) {
            drops.stale();
        } else if (verdict == Senders.Verdict.CONTESTED) {
            settleClashes();
        }
        // A notice may bring the very roll that admits its sender.
        return verdict == Senders.Verdict.FRESH
                && (kind == Notice.class || isEntitled(kind, topic, envelope.roll()));
    }

    private boolean isEntitled(Class<? extends Message> kind, String topic, int sendersRoll) {
        if (sendersRoll > passport.rollVersion()) {
            // It cannot be judged yet. Its sender will see that this node lags, and tell it.
            return false;
        }
        if (sendersRoll < passport.rollVersion()
                && (kind == Beacon.class || kind == Report.class)) {
            announceSoon(Map.of());
        }
        Roll roll = passport.roll();
        String sender = MessageCodec.sender(topic);
        Role role = roll.candidate(sender).isPresent() ? Role.CANDIDATE : Role.WORKER;
        if (roll.barred().contains(sender)) {
            drops.forbidden(topic, sender + " has been shut out");
            return false;
        }
        if (!role.mayPublish(sender, List.of(topic.split("/", -1)))) {
            drops.forbidden(topic, sender + " is no candidate");
            return false;
        }
        return true;
    }

    private void settleClashes() {
        Map<String, Integer> twins = senders.twins(System.nanoTime());
        for (String name : twins.keySet()) {
            if (clashedAtNanos.put(name, System.nanoTime()) == null) {
                LOG.warn("Two nodes run under the name {}, and the younger is to stop", name);
            }
        }
        if (!twins.isEmpty() && passport.badge().role() == Role.CANDIDATE) {
            announceSoon(twins);
        }
        giveWayIfAmong(twins);
    }

    private void giveWayIfAmong(Map<String, Integer> twins) {
        if (Objects.equals(twins.get(passport.node()), site)) {
            passport.giveWay();
        }
    }

    private void announceSoon(Map<String, Integer> twins) {
        long due = nextNoticeAtNanos.get();
        long now = System.nanoTime();
        if (now - due >= 0 && nextNoticeAtNanos.compareAndSet(due, now + period.toNanos() / 2)) {
            announce.accept(new Notice(passport.node(), passport.signedRoll(), twins));
        }
    }

    private Envelope envelope(byte[] body) {
        int ageSeconds = (int) Duration.ofNanos(System.nanoTime() - bornAtNanos).toSeconds();
        return new Envelope(
                site, life, serials.incrementAndGet(), ageSeconds, passport.rollVersion(), body);
    }
}
