package org.orrery.transport.broker.internal;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.authority.Authority;
import org.orrery.security.Credentials;

/** A member with a real credential, who looks for the broker of n1 on one port. */
final class Holder implements Identity {
    final Credentials credentials;
    final int port;
    final List<Runnable> watchers = new CopyOnWriteArrayList<>();

    Holder(TemporaryFolder folders, Authority authority, String name, Role role, int port)
            throws IOException {
        Path folder = folders.newFolder().toPath();
        authority.issue(name, role, List.of()).writeTo(folder);
        this.credentials = Credentials.read(folder);
        this.port = port;
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public String cluster() {
        return credentials.cluster();
    }

    @Override
    public Badge badge() {
        return credentials.badge();
    }

    @Override
    public SSLContext tls() {
        return credentials.tls();
    }

    @Override
    public Optional<Badge> admit(Certificate certificate) {
        return credentials.admit(certificate);
    }

    @Override
    public Badge connect(HttpURLConnection request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Peer> brokers() {
        return List.of(new Peer("n1", List.of("ssl://127.0.0.1:" + port)));
    }

    @Override
    public Login brokerLogin() {
        return null;
    }

    @Override
    public void watch(Runnable listener) {
        watchers.add(listener);
    }

    @Override
    public void unwatch(Runnable listener) {
        watchers.remove(listener);
    }
}
