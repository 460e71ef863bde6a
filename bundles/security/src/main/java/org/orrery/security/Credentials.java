package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Identity.Login;
import org.orrery.formats.wire.Json;

/** One member's {@link Papers} in use: its side of TLS, and the newest roll that it has seen. */
public final class Credentials {
    private static final String BROKER_LOGIN = "broker-login";
    private static final String KEY_STORE = "server.jks";

    /** The format demands one. What protects the file is that only its owner can read it. */
    private static final char[] NO_PASSWORD = "unprotected".toCharArray();

    private final Path folder;
    private final Map<String, String> keys;
    private final X509Certificate authority;
    private final String cluster;
    private final Badge badge;
    private final KeyStore keyStore;
    private final SSLContext tls;

    /** Connections are kept for reuse only among requests that have the same factory. */
    private final SSLSocketFactory sockets;

    private volatile SignedRoll newest;

    private Credentials(Path folder, Papers papers) throws IOException, GeneralSecurityException {
        this.folder = folder;
        keys = papers.keys();
        authority = Pem.certificate(papers.authority());
        cluster = Subjects.cluster(authority);
        X509Certificate own = Pem.certificate(papers.credential());
        badge = Subjects.badge(own).orElseThrow(GeneralSecurityException::new);
        newest = new SignedRoll(Roll.read(papers.roll()), papers.roll());

        keyStore = KeyStore.getInstance("JKS");
        keyStore.load(null, null);
        keyStore.setCertificateEntry("authority", authority);
        keyStore.setKeyEntry(
                "own", Pem.key(papers.credential()), NO_PASSWORD, new Certificate[] {own});
        KeyManagerFactory shown =
                KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        shown.init(keyStore, NO_PASSWORD);
        TrustManagerFactory trusted =
                TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(keyStore);
        tls = SSLContext.getInstance("TLSv1.3");
        tls.init(shown.getKeyManagers(), trusted.getTrustManagers(), null);
        sockets = tls.getSocketFactory();
    }

    /** Reads those of a folder. */
    public static Credentials read(Path folder) throws IOException {
        try {
            return new Credentials(folder, Papers.read(folder));
        } catch (GeneralSecurityException | IllegalArgumentException | Json.Malformed e) {
            throw new IOException("the credential or the roll in " + folder + " is damaged", e);
        }
    }

    /** Puts a node's papers in a folder, and beside them the form that its HTTP server reads. */
    public static void install(Papers papers, Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new Credentials(folder, papers).keyStore.store(bytes, NO_PASSWORD);
        } catch (GeneralSecurityException e) {
            throw new IOException("the credential for " + folder + " is damaged", e);
        }
        PrivateFiles.write(PrivateFiles.folder(folder).resolve(KEY_STORE), bytes.toByteArray());
        papers.writeTo(folder);
    }

    /** Leaves in a folder the login for an external broker without TLS, or none if that is null. */
    public static void keepBrokerLogin(Path folder, @Nullable Login login) throws IOException {
        if (login == null) {
            Files.deleteIfExists(folder.resolve(BROKER_LOGIN));
        } else {
            PrivateFiles.write(
                    folder.resolve(BROKER_LOGIN), login.user() + "\n" + login.password() + "\n");
        }
    }

    /** What {@link #keepBrokerLogin} has left in a folder. */
    public static @Nullable Login brokerLogin(Path folder) throws IOException {
        Path file = folder.resolve(BROKER_LOGIN);
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        return lines.size() < 2 ? null : new Login(lines.get(0), lines.get(1));
    }

    /** Tells this cluster from others. It is no secret. */
    public String cluster() {
        return cluster;
    }

    /** Whose these are. */
    public Badge badge() {
        return badge;
    }

    /** The seal with the key for this purpose, if this member has that. */
    public Optional<Seal> seal(String purpose) {
        return Optional.ofNullable(keys.get(purpose)).map(key -> new Seal(key.getBytes(UTF_8)));
    }

    /** As {@link Identity#tls}. */
    public SSLContext tls() {
        return tls;
    }

    /** As {@link Identity#admit}. */
    public Optional<Badge> admit(Certificate certificate) {
        return Subjects.badge((X509Certificate) certificate).filter(other -> !isRevoked(other));
    }

    /**
     * Whose certificate this is, if the authority has issued it. It need have passed no handshake,
     * and may be revoked.
     */
    Optional<Badge> identify(X509Certificate certificate) {
        try {
            certificate.verify(authority.getPublicKey());
            return Subjects.badge(certificate);
        } catch (GeneralSecurityException foreign) {
            return Optional.empty();
        }
    }

    /** This member's key, with its certificate. */
    public KeyStore.PrivateKeyEntry signingKey() throws GeneralSecurityException {
        return (KeyStore.PrivateKeyEntry)
                keyStore.getEntry("own", new KeyStore.PasswordProtection(NO_PASSWORD));
    }

    /** Whether the newest roll shuts a credential out. */
    public boolean isRevoked(Badge other) {
        return roll().revoked().contains(other.serial());
    }

    /** As {@link Identity#connect}. */
    public Badge connect(HttpURLConnection request) throws IOException {
        if (!(request instanceof HttpsURLConnection secure)) {
            throw new SSLException("its address does not start with https://");
        }
        secure.setSSLSocketFactory(sockets);
        secure.setHostnameVerifier((host, session) -> true);
        secure.connect();
        Optional<Badge> server = admit(secure.getServerCertificates()[0]);
        if (server.isEmpty()) {
            secure.disconnect();
            throw new SSLPeerUnverifiedException("its credential has been revoked");
        }
        return server.get();
    }

    /** The newest that this member has seen. */
    public Roll roll() {
        return newest.roll();
    }

    /** The same, as it is passed on. */
    public String signedRoll() {
        return newest.text();
    }

    /**
     * Takes a roll if it is newer, and says whether it was. It counts from then on, even if it
     * cannot be stored.
     *
     * @throws IOException if the authority has not signed it, or it cannot be stored
     */
    public synchronized boolean adopt(String signed) throws IOException {
        if (signed.equals(newest.text())) {
            return false;
        }
        Roll offered = Roll.verify(signed, authority.getPublicKey());
        if (offered.version() <= roll().version()) {
            return false;
        }
        newest = new SignedRoll(offered, signed);
        // Another command in this folder may have stored a later one meanwhile.
        Path file = folder.resolve(Papers.ROLL);
        if (Roll.read(Files.readString(file)).version() < offered.version()) {
            PrivateFiles.write(file, signed);
        }
        return true;
    }

    private record SignedRoll(Roll roll, String text) {}
}
