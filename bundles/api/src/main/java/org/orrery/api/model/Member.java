package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

/** One node's part in a task. A member's rank is its place in the list that holds it. */
public record Member(String node, Resources resources) {
    public Member {
        requireNonNull(node, "node");
        requireNonNull(resources, "resources");
    }
}
