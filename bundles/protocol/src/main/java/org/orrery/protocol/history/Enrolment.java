package org.orrery.protocol.history;

import java.util.Comparator;
import org.orrery.protocol.model.Offer;

/**
 * A node's membership, by which a new mapper knows whom to wait for.
 *
 * @param version rises with each change
 * @param retired whether an operator has said that it will not be back
 */
public record Enrolment(Offer offer, long version, boolean retired) implements Fact {
    /** The two sides of a partition can each make the next version. */
    private static final Comparator<Enrolment> PRECEDENCE =
            Comparator.comparingLong(Enrolment::version)
                    .thenComparing(Enrolment::retired)
                    .thenComparingLong(each -> each.offer().pid());

    /** The key of the enrolment of {@code node}. */
    public static String keyOf(String node) {
        return "node/" + node;
    }

    @Override
    public String key() {
        return keyOf(offer.node().id());
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (Enrolment) known) > 0;
    }
}
