package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ports at which this node's members of gangs are to listen, from the call until the start. */
final class Addresses {
    private static final long ASK_AGAIN_NANOS = Duration.ofSeconds(1).toNanos();

    /**
     * How long room is kept for a gang that does not start. A mapper gives up sooner, if there is
     * one.
     */
    private static final long HOLD_NANOS = Duration.ofMinutes(11).toNanos();

    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private Map<String, String> ready = Map.of();

    // Of the pass under way.
    private final Set<String> wanted = new HashSet<>();
    private final Map<String, String> readyNow = new HashMap<>();

    /** Wants a port for an assignment, and returns its address once there is one. */
    Optional<String> want(String assignment, long nowNanos) {
        wanted.add(assignment);
        return Optional.ofNullable(
                claims.computeIfAbsent(assignment, id -> new Claim(nowNanos)).address);
    }

    /** Whether a gang that is wanted still keeps its room from later assignments. */
    boolean keepsRoom(String assignment, long nowNanos) {
        return nowNanos - requireNonNull(claims.get(assignment)).sinceNanos < HOLD_NANOS;
    }

    /** All that a gang lacks here is the others. */
    void setReady(String assignment, String address) {
        readyNow.put(assignment, address);
    }

    void started(String assignment) {
        wanted.remove(assignment);
    }

    void claimed(String assignment, String address) {
        Claim claim = claims.get(assignment);
        if (claim != null) {
            claim.address = address;
        }
    }

    /** The addresses of the gangs that the last pass found ready. */
    Map<String, String> ready() {
        return ready;
    }

    void endPass(long nowNanos, List<ExecutorEffect> effects) {
        claims.forEach(
                (assignment, claim) -> {
                    if (!wanted.contains(assignment)) {
                        effects.add(new ExecutorEffect.ReleasePort(assignment));
                    } else if (claim.address == null && nowNanos - claim.askAtNanos >= 0) {
                        claim.askAtNanos = nowNanos + ASK_AGAIN_NANOS;
                        effects.add(new ExecutorEffect.ClaimPort(assignment));
                    }
                });
        claims.keySet().retainAll(wanted);
        ready = Map.copyOf(readyNow);
        wanted.clear();
        readyNow.clear();
    }

    private static final class Claim {
        final long sinceNanos;
        long askAtNanos;
        @Nullable String address;

        Claim(long nowNanos) {
            sinceNanos = nowNanos;
            askAtNanos = nowNanos;
        }
    }
}
