package org.orrery.authority;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.formats.wire.Json;
import org.orrery.security.Papers;
import org.orrery.security.Pem;
import org.orrery.security.PrivateFiles;
import org.orrery.security.Roll;
import org.orrery.security.Subjects;

/**
 * Issues and revokes a cluster's credentials, and signs its roll. It lives in the folder of the
 * operator who founded the cluster, and no node needs it. Only one may be open in a folder at a
 * time.
 */
public final class Authority {
    /** The name of the founder's own credential. */
    public static final String OWNER = "owner";

    private static final String FOLDER = "authority";
    private static final String KEY = "key.pem";
    private static final String REGISTER = "register.json";
    private static final int CLUSTER_ID_BYTES = 6;
    private static final int KEY_BYTES = 32;

    /** Serials fit in a JSON number, whoever reads it. */
    private static final long SERIALS = 1L << 53;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path cluster;
    private final X509Certificate certificate;
    private final PrivateKey key;
    private Register register;

    private Authority(Path cluster, String ownPapers, Register register) throws IOException {
        this.cluster = cluster;
        this.register = register;
        certificate = signing(() -> Pem.certificate(ownPapers));
        key = signing(() -> Pem.key(ownPapers));
    }

    /** Whether a cluster's folder holds one. */
    public static boolean isIn(Path cluster) {
        return Files.exists(cluster.resolve(FOLDER).resolve(KEY)) && Papers.areIn(cluster);
    }

    /** Makes a new cluster's authority, and an operator's credential for the folder itself. */
    public static Authority found(Path cluster, Roll first) throws IOException {
        Path folder = PrivateFiles.folder(cluster.resolve(FOLDER));
        String own = signing(() -> Certificates.newAuthority(randomHex(CLUSTER_ID_BYTES)));
        PrivateFiles.write(folder.resolve(KEY), own);
        Map<String, String> keys =
                Map.of(
                        Papers.MESSAGES,
                        randomHex(KEY_BYTES),
                        Papers.WARRANTS,
                        randomHex(KEY_BYTES));
        Authority authority =
                new Authority(cluster, own, new Register(Register.FORMAT, keys, List.of()));
        authority.publish(first);
        authority.issue(OWNER, Role.OPERATOR, List.of()).writeTo(cluster);
        return authority;
    }

    /** The one in a cluster's folder. */
    public static Authority open(Path cluster) throws IOException {
        Path folder = cluster.resolve(FOLDER);
        Path register = folder.resolve(REGISTER);
        try {
            return new Authority(
                    cluster,
                    Files.readString(folder.resolve(KEY)),
                    Json.readVersioned(
                            register,
                            Files.readAllBytes(register),
                            Register.FORMAT,
                            Register.class));
        } catch (Json.Malformed e) {
            // The parser's words might quote a key.
            throw new IOException(register + " is damaged", e);
        }
    }

    /** The newest that this folder has signed or been told of. */
    public Roll roll() throws IOException {
        return Roll.read(signedRoll());
    }

    /** The credentials that count, oldest first. */
    public List<Badge> members() throws IOException {
        List<Long> revoked = roll().revoked();
        return register.issued().stream()
                .filter(badge -> !revoked.contains(badge.serial()))
                .toList();
    }

    /** Signs a change to the roll as its next version, unless it changes nothing. */
    public void amend(UnaryOperator<Roll> change) throws IOException {
        Roll before = roll();
        Roll after = change.apply(before);
        if (!after.equals(before)) {
            publish(after);
        }
    }

    /**
     * Makes a credential, with the roll as it is now. A name that was barred is so no longer.
     *
     * @param hosts where its holder serves, for clients that check that
     */
    public Papers issue(String name, Role role, List<String> hosts) throws IOException {
        amend(
                roll ->
                        roll.without(
                                roll.revoked(),
                                roll.barred().stream()
                                        .filter(each -> !each.equals(name))
                                        .toList()));
        Badge badge = new Badge(name, role, RANDOM.nextLong(2, SERIALS));
        String credential = signing(() -> new Certificates(certificate, key).issue(badge, hosts));
        // On record before anyone holds it, or it could not be revoked.
        register = register.with(badge);
        PrivateFiles.write(cluster.resolve(FOLDER).resolve(REGISTER), Json.pretty(register) + "\n");
        return new Papers(certificatePem(), credential, signedRoll(), register.keysFor(role));
    }

    /** Revokes every credential of a name. A node's is barred, and is a candidate no more. */
    public void revoke(String name) throws IOException {
        List<Badge> held = members().stream().filter(badge -> badge.name().equals(name)).toList();
        amend(
                roll ->
                        roll.without(
                                Stream.concat(
                                                roll.revoked().stream(),
                                                held.stream().map(Badge::serial))
                                        .toList(),
                                Stream.concat(
                                                roll.barred().stream(),
                                                held.stream()
                                                        .filter(badge -> badge.role().isNode())
                                                        .map(Badge::name))
                                        .distinct()
                                        .toList()));
    }

    /** Whether any credential has ever had this name. */
    public boolean knows(String name) {
        return register.issued().stream().anyMatch(badge -> badge.name().equals(name));
    }

    String clusterId() throws IOException {
        return signing(() -> Subjects.cluster(certificate));
    }

    String certificatePem() throws IOException {
        return Pem.of("CERTIFICATE", signing(certificate::getEncoded));
    }

    String revocationsPem() throws IOException {
        return signing(() -> new Certificates(certificate, key).revocations(roll().revoked()));
    }

    /** The same, as it is passed on. */
    public String signedRoll() throws IOException {
        return Files.readString(cluster.resolve(Papers.ROLL));
    }

    private void publish(Roll roll) throws IOException {
        PrivateFiles.write(cluster.resolve(Papers.ROLL), signing(() -> roll.next().sign(key)));
    }

    private static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    private static <T> T signing(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (GeneralSecurityException e) {
            throw new IOException("the authority's key cannot be used: " + e.getMessage(), e);
        }
    }

    private interface Step<T> {
        T run() throws GeneralSecurityException, IOException;
    }
}
