package org.orrery.protocol.message;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.orrery.protocol.history.Page;

/**
 * A mapper's half of its exchange of histories with one boot of one node.
 *
 * @param read how far the mapper has read the node's history
 * @param news what follows in the mapper's history, as far as the node needs it
 */
public record Briefing(Term term, String to, long boot, long read, Page news) implements Message {
    public Briefing {
        Stream.of(term, to, news).forEach(Objects::requireNonNull);
    }

    @Override
    public Optional<String> addressee() {
        return Optional.of(to);
    }

    @Override
    public String sender() {
        return term.mapper();
    }
}
