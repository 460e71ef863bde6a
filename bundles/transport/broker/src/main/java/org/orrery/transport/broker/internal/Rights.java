package org.orrery.transport.broker.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.moquette.broker.security.IAuthenticator;
import io.moquette.broker.security.IAuthorizatorPolicy;
import io.moquette.broker.subscriptions.Topic;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;

/**
 * What each badge may do at the broker. Moquette knows clients by logins, so {@link Turnstile}
 * gives each one that spells out its badge, with a password that never leaves this process.
 */
final class Rights implements IAuthenticator, IAuthorizatorPolicy {
    private static final String ROOT = "orrery";

    /** A topic with any of these kills the thread that reads a Paho client's connection. */
    private static final Pattern FATAL_TO_PAHO = Pattern.compile("[\\p{Cc}\\x{FDD0}-\\x{10FFFF}]");

    private final String cluster;
    private final byte[] password = UUID.randomUUID().toString().getBytes(UTF_8);

    Rights(String cluster) {
        this.cluster = cluster;
    }

    static String userOf(Badge badge) {
        return badge.role() + "/" + badge.serial() + "/" + badge.name();
    }

    /** Whether a topic is no cluster's. */
    static boolean isOutside(String topic) {
        return !topic.split("/", 2)[0].equals(ROOT);
    }

    byte[] password() {
        return password.clone();
    }

    @Override
    public boolean checkValid(String clientId, @Nullable String user, byte @Nullable [] given) {
        return MessageDigest.isEqual(password, given);
    }

    @Override
    public boolean canWrite(Topic topic, @Nullable String user, String client) {
        return user != null && mayPublish(badgeOf(user), Interpreter.outward(topic.toString()));
    }

    @Override
    public boolean canRead(Topic filter, @Nullable String user, String client) {
        return user != null
                && (badgeOf(user).role().hearsCluster()
                        || !Set.of(ROOT, "+", "#").contains(filter.toString().split("/", 2)[0]));
    }

    boolean mayPublish(Badge badge, String topic) {
        if (FATAL_TO_PAHO.matcher(topic).find()) {
            return false;
        }
        if (isOutside(topic)) {
            return badge.role().publishesOutside();
        }
        List<String> levels = List.of(topic.split("/", -1));
        try {
            return levels.size() > 2
                    && levels.get(1).equals(cluster)
                    && badge.role()
                            .mayPublish(
                                    badge.name(),
                                    levels.stream()
                                            .skip(2)
                                            .map(level -> URLDecoder.decode(level, UTF_8))
                                            .toList());
        } catch (IllegalArgumentException badEscape) {
            return false;
        }
    }

    private static Badge badgeOf(String user) {
        String[] parts = user.split("/", 3);
        return new Badge(parts[2], Role.valueOf(parts[0]), Long.parseLong(parts[1]));
    }
}
