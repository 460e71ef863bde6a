package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

/**
 * One node's part in a task. A member's rank is its place in the list that holds it.
 *
 * @param node the id of a {@link Node}, which may be an annex
 */
public record Member(String node, Resources resources) {
    public Member {
        requireNonNull(node, "node");
        requireNonNull(resources, "resources");
    }

    /** The computer that sees it through. */
    public String host() {
        return Node.hostOf(node);
    }

    /** Whether it goes through an annex's queue. */
    public boolean isInAnnex() {
        return Node.isAnnex(node);
    }
}
