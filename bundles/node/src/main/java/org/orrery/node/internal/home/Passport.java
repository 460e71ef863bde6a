package org.orrery.node.internal.home;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Identity.Login;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.security.AddressBook;
import org.orrery.security.Credentials;
import org.orrery.security.Roll;
import org.orrery.security.Seal;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The node's credential, and what it knows of who else belongs to the cluster and where they are.
 */
@Component(
        service = {Passport.class, Identity.class},
        configurationPid = Home.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class Passport implements Identity {
    private static final Logger LOG = LoggerFactory.getLogger(Passport.class);

    private final Credentials credentials;
    private final @Nullable Login brokerLogin;
    private final AddressBook addresses;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile int rollVersion;
    private volatile @Nullable String expulsion;

    @Activate
    public Passport(Home.Settings settings) throws IOException {
        Path folder = Path.of(settings.credentials());
        try {
            credentials = Credentials.read(folder);
            brokerLogin = Credentials.brokerLogin(folder);
            addresses = new AddressBook(folder);
        } catch (UnknownFormat | AddressBook.Mistyped e) {
            throw Halt.over(e);
        }
        rollVersion = roll().version();
    }

    public Roll roll() {
        return credentials.roll();
    }

    /** The version of the roll that every watcher has been told of. */
    public int rollVersion() {
        return rollVersion;
    }

    public String signedRoll() {
        return credentials.signedRoll();
    }

    /** Takes a signed roll, if it is newer. */
    public synchronized void adopt(String signed) throws IOException {
        try {
            credentials.adopt(signed);
        } finally {
            if (roll().version() != rollVersion) {
                LOG.info("The roll is now at version {}", roll().version());
                watchers.forEach(Runnable::run);
                rollVersion = roll().version();
            }
        }
    }

    /** Some nodes have said where they are. */
    public void locate(List<Peer> nodes) {
        try {
            addresses.learn(roll(), nodes);
        } catch (IOException e) {
            LOG.warn(
                    "The candidates' new addresses will not outlast a restart: {}", e.getMessage());
        }
    }

    public Optional<Seal> seal(String purpose) {
        return credentials.seal(purpose);
    }

    /** Another node has a better right to this one's name. */
    public void giveWay() {
        if (expulsion == null) {
            expulsion =
                    "another node runs under the name "
                            + node()
                            + ", and has for longer; this machine needs an invitation of its own";
            watchers.forEach(Runnable::run);
        }
    }

    /** Why this node has no place in the cluster, if it has none. */
    public Optional<String> expulsion() {
        return credentials.isRevoked(badge())
                ? Optional.of(
                        "the credential of "
                                + node()
                                + " has been revoked; it needs a new invitation")
                : Optional.ofNullable(expulsion);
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
    public Badge connect(HttpURLConnection request) throws IOException {
        return credentials.connect(request);
    }

    /** A candidate finds its own broker on loopback, whatever has become of its addresses. */
    @Override
    public List<Peer> brokers() {
        Roll roll = roll();
        return addresses.brokers(roll).stream()
                .map(
                        broker ->
                                roll.candidate(node())
                                        .filter(
                                                self ->
                                                        roll.broker() == null
                                                                && self.name()
                                                                        .equals(broker.node()))
                                        .map(
                                                self ->
                                                        new Peer(
                                                                node(),
                                                                List.of(
                                                                        "ssl://127.0.0.1:"
                                                                                + self
                                                                                        .brokerPort())))
                                        .orElse(broker))
                .toList();
    }

    @Override
    public @Nullable Login brokerLogin() {
        return brokerLogin;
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
