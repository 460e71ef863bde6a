package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity.Login;

/**
 * A cluster's secrets, in files of its folder that only their owner can read.
 *
 * <p>{@code token} opens the HTTP ports. The cluster's id, the embedded broker's password and the
 * key that seals messages are derived from it, so none of those gives the token away. {@code
 * broker-login} exists only for an external broker.
 */
public final class Credentials {
    private static final String TOKEN_FILE = "token";
    private static final String BROKER_LOGIN_FILE = "broker-login";
    private static final int TOKEN_BYTES = 32;
    private static final int CLUSTER_ID_BYTES = 6;

    private final String token;
    private final @Nullable List<String> externalLogin;

    private Credentials(String token, @Nullable List<String> externalLogin) {
        this.token = token;
        this.externalLogin = externalLogin;
    }

    /** Gives a cluster's folder a new random token, unless it has one. */
    public static void generate(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(TOKEN_FILE))) {
            byte[] random = new byte[TOKEN_BYTES];
            new SecureRandom().nextBytes(random);
            writePrivately(folder.resolve(TOKEN_FILE), List.of(HexFormat.of().formatHex(random)));
        }
    }

    /** Has a cluster's nodes use an external broker's login, or none if that is null. */
    public static void useExternalBroker(Path folder, @Nullable Login login) throws IOException {
        writePrivately(
                folder.resolve(BROKER_LOGIN_FILE),
                login == null ? List.of() : List.of(login.user(), login.password()));
    }

    /** Has a cluster's nodes use the login that its embedded broker asks for. */
    public static void useEmbeddedBroker(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(BROKER_LOGIN_FILE));
    }

    /** Reads those of a cluster's folder. */
    public static Credentials read(Path folder) throws IOException {
        Path tokenFile = folder.resolve(TOKEN_FILE);
        String token = Files.readString(tokenFile).strip();
        if (!token.matches("[0-9a-f]{" + 2 * TOKEN_BYTES + "}")) {
            throw new IOException(tokenFile + " is damaged: it does not hold a token");
        }
        Path login = folder.resolve(BROKER_LOGIN_FILE);
        return new Credentials(token, Files.exists(login) ? Files.readAllLines(login) : null);
    }

    /** Tells this cluster from others. It is no secret. */
    public String clusterId() {
        return HexFormat.of().formatHex(derive("cluster id"), 0, CLUSTER_ID_BYTES);
    }

    /** The value of a member's {@code Authorization} header. */
    public String authorization() {
        return "Bearer " + token;
    }

    /** Whether the value of an {@code Authorization} header is a member's. */
    public boolean admits(@Nullable String authorization) {
        return authorization != null
                && MessageDigest.isEqual(
                        authorization().getBytes(UTF_8), authorization.getBytes(UTF_8));
    }

    /** The login for the broker, or null if it is an external one that takes none. */
    public @Nullable Login brokerLogin() {
        if (externalLogin == null) {
            return new Login("orrery", HexFormat.of().formatHex(derive("broker password")));
        }
        return externalLogin.size() < 2
                ? null
                : new Login(externalLogin.get(0), externalLogin.get(1));
    }

    /** What members put on their messages. */
    public Seal seal() {
        return new Seal(derive("message seal"));
    }

    private byte[] derive(String purpose) {
        return Seal.hmac(token.getBytes(UTF_8)).doFinal(purpose.getBytes(UTF_8));
    }

    private static void writePrivately(Path file, List<String> lines) throws IOException {
        // A temporary file is its owner's alone from the moment that it exists.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "secret", null);
        Files.move(Files.write(draft, lines), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
