package org.orrery.commands.internal.doctor;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.formats.files.FileFaults;
import org.orrery.security.Credentials;

/**
 * One try at one address: a TCP connection, and then TLS unless the address is without.
 *
 * @param seconds how long the connection took, which is one round trip unless a packet was lost
 * @param trouble null if all went well
 * @param fix what is most likely wrong then
 */
record Knock(String url, double seconds, @Nullable String trouble, String fix) {
    /** Tries an address, at which a server is meant that passes a test. */
    static Knock at(String url, Credentials credentials, Predicate<Badge> isMeant, Duration limit) {
        URI address = URI.create(url);
        try (Socket wire = new Socket(Proxy.NO_PROXY)) {
            InetSocketAddress endpoint =
                    new InetSocketAddress(address.getHost(), address.getPort());
            long beganNanos = System.nanoTime();
            wire.connect(endpoint, (int) limit.toMillis());
            double seconds = (System.nanoTime() - beganNanos) / 1e9;
            wire.setSoTimeout((int) limit.multipliedBy(2).toMillis());
            return url.startsWith("tcp:")
                            || shakeHands(wire, credentials).filter(isMeant).isPresent()
                    ? new Knock(url, seconds, null, "")
                    : failed(
                            url,
                            "another member answers, or one that is revoked",
                            "see which machine has that address now");
        } catch (UnknownHostException e) {
            return failed(url, "the name is not known", "add it to the DNS or to /etc/hosts");
        } catch (SSLException e) {
            return failed(
                    url,
                    "what answers is not this cluster's",
                    "see what listens there; Mosquitto needs the folder that 'init' wrote");
        } catch (IOException e) {
            // The kernel's words tell a closed port from a host or a route that is missing.
            return String.valueOf(e.getMessage()).contains("refused")
                    ? failed(url, "nothing listens", "start it on that machine")
                    : failed(
                            url,
                            FileFaults.cause(e).toLowerCase(Locale.ROOT),
                            "check the route, and that firewalls let TCP port "
                                    + address.getPort()
                                    + " through");
        }
    }

    private static Optional<Badge> shakeHands(Socket wire, Credentials credentials)
            throws IOException {
        SSLSocket tls =
                (SSLSocket)
                        credentials
                                .tls()
                                .getSocketFactory()
                                .createSocket(
                                        wire,
                                        wire.getInetAddress().getHostAddress(),
                                        wire.getPort(),
                                        true);
        tls.startHandshake();
        return credentials.admit(tls.getSession().getPeerCertificates()[0]);
    }

    private static Knock failed(String url, String trouble, String fix) {
        return new Knock(url, 0, trouble, fix);
    }
}
