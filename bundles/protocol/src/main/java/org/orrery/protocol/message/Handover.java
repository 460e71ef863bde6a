package org.orrery.protocol.message;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import org.orrery.api.model.Digest;

/**
 * Tells a node of outputs that its assignments are waiting for, so that it can fetch them without a
 * round trip to the mapper.
 *
 * @param outputs by the assignment that made each
 */
public record Handover(String from, String to, Map<String, Digest> outputs) implements Message {
    public Handover {
        requireNonNull(to, "to");
        outputs = Map.copyOf(outputs);
    }

    @Override
    public Optional<String> addressee() {
        return Optional.of(to);
    }

    @Override
    public String sender() {
        return from;
    }
}
