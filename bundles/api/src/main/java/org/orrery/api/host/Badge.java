package org.orrery.api.host;

/**
 * Who the holder of a credential is, on the word of the cluster's authority.
 *
 * @param serial tells this credential from every other, also from earlier ones of the same name
 */
public record Badge(String name, Role role, long serial) {
    /** Whether its holder is the node of this name. */
    public boolean isNode(String id) {
        return role.isNode() && name.equals(id);
    }
}
