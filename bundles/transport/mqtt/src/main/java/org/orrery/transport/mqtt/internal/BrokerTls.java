package org.orrery.transport.mqtt.internal;

import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Role;

/** TLS with one broker, which has to be the one that was meant: a worker must not pass for it. */
final class BrokerTls {
    private final Identity identity;
    private final String name;
    private volatile boolean hasMetExternalBroker;

    /** For the candidate of this name. An external broker is known by its role alone. */
    BrokerTls(Identity identity, String name) {
        this.identity = identity;
        this.name = name;
    }

    /** Shakes hands over a socket that is connected. */
    SSLSocket over(Socket wire) throws IOException {
        SSLSocket socket =
                (SSLSocket)
                        identity.tls()
                                .getSocketFactory()
                                .createSocket(
                                        wire,
                                        wire.getInetAddress().getHostAddress(),
                                        wire.getPort(),
                                        true);
        socket.startHandshake();
        check(socket);
        return socket;
    }

    boolean hasMetExternalBroker() {
        return hasMetExternalBroker;
    }

    /** Throws unless the other end is the broker, with a credential that still counts. */
    void check(SSLSocket socket) throws SSLPeerUnverifiedException {
        Badge badge =
                identity.admit(socket.getSession().getPeerCertificates()[0])
                        .orElseThrow(
                                () ->
                                        new SSLPeerUnverifiedException(
                                                "its credential has been revoked"));
        hasMetExternalBroker = badge.role() == Role.BROKER;
        if (!hasMetExternalBroker && !(badge.role() == Role.CANDIDATE && badge.isNode(name))) {
            throw new SSLPeerUnverifiedException("it is " + badge.name() + ", and not " + name);
        }
    }
}
