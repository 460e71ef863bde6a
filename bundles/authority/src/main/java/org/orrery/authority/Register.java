package org.orrery.authority;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.formats.wire.Json;
import org.orrery.security.Papers;

/**
 * What an authority has issued, and the keys that it hands out.
 *
 * @param keys by their purpose, as in {@link Papers}
 * @param issued revoked or not, oldest first
 */
record Register(int format, Map<String, String> keys, List<Badge> issued) {
    static final int FORMAT = 1;

    Register {
        Json.requireFormat(format, FORMAT);
        keys = Map.copyOf(keys);
        issued = List.copyOf(issued);
    }

    Register with(Badge badge) {
        return new Register(
                format, keys, Stream.concat(issued.stream(), Stream.of(badge)).toList());
    }

    /** The keys that a role is given. */
    Map<String, String> keysFor(Role role) {
        if (role == Role.CANDIDATE) {
            return keys;
        }
        return role.isNode()
                ? Map.of(Papers.MESSAGES, requireNonNull(keys.get(Papers.MESSAGES)))
                : Map.of();
    }

    @Override
    public String toString() {
        return issued.toString();
    }
}
