package org.orrery.api.model;

/** A link between two nodes, with the same rate in both directions. */
public record Link(String one, String other, double bytesPerSecond) {
    public Link {
        if (Double.isNaN(bytesPerSecond) || bytesPerSecond <= 0) {
            throw new IllegalArgumentException(
                    "the link between " + one + " and " + other + " must have a rate above 0");
        }
    }
}
