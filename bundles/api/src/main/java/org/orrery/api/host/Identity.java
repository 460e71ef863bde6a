package org.orrery.api.host;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Who this node is, and how the members of its cluster know each other. */
@ProviderType
public interface Identity {
    /**
     * Selects the HTTP whiteboard context of a node's port, as the value of {@code
     * osgi.http.whiteboard.context.select}. It lets through only requests that carry the cluster's
     * credential.
     */
    String HTTP_CONTEXT = "(osgi.http.whiteboard.context.name=orrery)";

    /** Tells this cluster from others; letters and digits. */
    String cluster();

    /** This node's id. */
    String node();

    /** The value of the {@code Authorization} header for a request to another node. */
    String authorization();

    /** Whether the value of a request's {@code Authorization} header is a member's. */
    boolean admits(@Nullable String authorization);

    /** The login for the MQTT broker, or null if it is an external one that takes none. */
    @Nullable Login brokerLogin();

    /** A user name and its password. */
    record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }
}
