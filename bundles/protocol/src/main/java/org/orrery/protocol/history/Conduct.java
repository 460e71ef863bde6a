package org.orrery.protocol.history;

import java.util.Comparator;
import java.util.List;

/**
 * How a node has fared in votes.
 *
 * @param strikes how often it has been outvoted since its record was last cleared
 * @param outvoted the latest such assignments, cleared or not, so that a new mapper counts none
 *     again
 * @param version rises with each change
 */
public record Conduct(String node, int strikes, List<String> outvoted, long version)
        implements Fact {
    private static final Comparator<Conduct> PRECEDENCE =
            Comparator.comparingLong(Conduct::version)
                    .thenComparingInt(Conduct::strikes)
                    .thenComparing(Conduct::toString);

    public Conduct {
        outvoted = List.copyOf(outvoted);
    }

    /** The key of the conduct of {@code node}. */
    public static String keyOf(String node) {
        return "conduct/" + node;
    }

    @Override
    public String key() {
        return keyOf(node);
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (Conduct) known) > 0;
    }
}
