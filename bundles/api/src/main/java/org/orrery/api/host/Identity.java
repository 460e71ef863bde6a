package org.orrery.api.host;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.Peer;
import org.osgi.annotation.versioning.ProviderType;

/** Who this node is, and how the members of its cluster know each other. */
@ProviderType
public interface Identity {
    /**
     * Selects the HTTP whiteboard context of a node's port, as the value of {@code
     * osgi.http.whiteboard.context.select}. It lets through only the cluster's nodes and users, and
     * leaves the {@link Badge} of each in the request's attribute {@link #CALLER}.
     */
    String HTTP_CONTEXT = "(osgi.http.whiteboard.context.name=orrery)";

    /** The attribute of an HTTP request that says who made it. */
    String CALLER = "org.orrery.caller";

    /** Tells this cluster from others; letters and digits. */
    String cluster();

    /** This node's own. */
    Badge badge();

    /** This node's id. */
    default String node() {
        return badge().name();
    }

    /**
     * Shows this node's certificate, and trusts only those of the cluster's authority. A
     * certificate names a member and not an address, so {@link #admit} must follow each handshake.
     */
    SSLContext tls();

    /** Whose certificate this is, unless it has been revoked. It must have passed a handshake. */
    Optional<Badge> admit(Certificate certificate);

    /**
     * Opens the connection of a request that is otherwise ready, and says who is at the other end.
     * Nothing of the request has been sent yet.
     */
    Badge connect(HttpURLConnection request) throws IOException;

    /**
     * The brokers, in the order of the candidates, at all the addresses that are known for them
     * now. Those are {@code ssl://HOST:PORT}, or {@code tcp://HOST:PORT} for an external broker
     * without TLS.
     */
    List<Peer> brokers();

    /** The login for an external broker without TLS, if it takes one. */
    @Nullable Login brokerLogin();

    /** Has a listener, which must not block, run whenever a revocation or a broker is news. */
    void watch(Runnable listener);

    /** Undoes {@link #watch}. */
    void unwatch(Runnable listener);

    /** A user name and its password. */
    record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }
}
