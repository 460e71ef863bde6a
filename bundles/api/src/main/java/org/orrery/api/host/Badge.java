package org.orrery.api.host;

import java.util.List;

/**
 * Who the holder of a credential is, on the word of the cluster's authority.
 *
 * @param serial tells this credential from every other, also from earlier ones of the same name
 */
public record Badge(String name, Role role, long serial) {
    /** Whether its holder may publish on one of the cluster's topics, given level by level. */
    public boolean mayPublish(List<String> levels) {
        int last = levels.size() - 1;
        return (last == 1 || last == 2)
                && levels.get(last).equals(name)
                && role.topics().contains(levels.get(0) + (last == 2 ? "/+" : ""));
    }

    /** Whether its holder is the node of this name. */
    public boolean isNode(String id) {
        return role.isNode() && name.equals(id);
    }
}
