package org.orrery.authority;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.security.Pem;
import org.orrery.security.Roll;
import org.orrery.security.Subjects;

/** Writes X.509 with an authority's key. All that it returns is PEM. */
final class Certificates {
    // No node trusts the date: a board may boot in 1970. So a certificate holds over all the time
    // that X.509 can express (RFC 5280, 4.1.2.5), and ends only by revocation.
    private static final Date ALWAYS_SINCE = Date.from(Instant.parse("1950-01-02T00:00:00Z"));
    private static final Date NEVER = Date.from(Instant.parse("9999-12-31T23:59:59Z"));

    private static final String CERTIFICATE = "CERTIFICATE";

    /** Clients that check host names can reach any server by these, as curl's --connect-to does. */
    private static final List<String> OWN_MACHINE = List.of("localhost", "127.0.0.1");

    private final X509Certificate authority;
    private final PrivateKey key;

    /** Those of the authority that has this certificate and key. */
    Certificates(X509Certificate authority, PrivateKey key) {
        this.authority = authority;
        this.key = key;
    }

    /** The certificate and then the key of a new authority. */
    static String newAuthority(String cluster) throws GeneralSecurityException, IOException {
        KeyPair pair = newKeys();
        X500Principal self = Subjects.of("orrery", "authority", cluster);
        X509v3CertificateBuilder certificate =
                new JcaX509v3CertificateBuilder(
                                self, BigInteger.ONE, ALWAYS_SINCE, NEVER, self, pair.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                        .addExtension(
                                Extension.keyUsage,
                                true,
                                new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign))
                        .addExtension(
                                Extension.subjectKeyIdentifier,
                                false,
                                new JcaX509ExtensionUtils()
                                        .createSubjectKeyIdentifier(pair.getPublic()));
        return Pem.of(CERTIFICATE, certificate.build(signer(pair.getPrivate())).getEncoded())
                + Pem.of(pair.getPrivate());
    }

    /** A member's certificate, and then its new key. */
    String issue(Badge badge, List<String> hosts) throws GeneralSecurityException, IOException {
        KeyPair pair = newKeys();
        boolean serves = badge.role().isNode() || badge.role() == Role.BROKER;
        X509v3CertificateBuilder certificate =
                new JcaX509v3CertificateBuilder(
                                authority,
                                BigInteger.valueOf(badge.serial()),
                                ALWAYS_SINCE,
                                NEVER,
                                Subjects.of(
                                        badge.name(),
                                        badge.role().word(),
                                        Subjects.cluster(authority)),
                                pair.getPublic())
                        .addExtension(
                                Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                        .addExtension(
                                Extension.authorityKeyIdentifier,
                                false,
                                new JcaX509ExtensionUtils()
                                        .createAuthorityKeyIdentifier(authority.getPublicKey()))
                        .addExtension(Extension.extendedKeyUsage, false, purposes(serves));
        if (serves) {
            certificate.addExtension(Extension.subjectAlternativeName, false, names(hosts));
        }
        return Pem.of(CERTIFICATE, certificate.build(signer(key)).getEncoded())
                + Pem.of(pair.getPrivate());
    }

    /** A list of revoked serials, for programs that cannot read a roll. */
    String revocations(List<Long> serials) throws GeneralSecurityException, IOException {
        X509v2CRLBuilder list =
                new JcaX509v2CRLBuilder(authority, ALWAYS_SINCE).setNextUpdate(NEVER);
        serials.forEach(
                serial ->
                        list.addCRLEntry(
                                BigInteger.valueOf(serial), ALWAYS_SINCE, CRLReason.unspecified));
        return Pem.of("X509 CRL", list.build(signer(key)).getEncoded());
    }

    private static ExtendedKeyUsage purposes(boolean serves) {
        return serves
                ? new ExtendedKeyUsage(
                        new KeyPurposeId[] {
                            KeyPurposeId.id_kp_clientAuth, KeyPurposeId.id_kp_serverAuth
                        })
                : new ExtendedKeyUsage(KeyPurposeId.id_kp_clientAuth);
    }

    private static GeneralNames names(List<String> hosts) {
        return new GeneralNames(
                Stream.concat(hosts.stream(), OWN_MACHINE.stream())
                        .distinct()
                        .map(host -> host.replaceAll("[\\[\\]]", ""))
                        .map(
                                host ->
                                        new GeneralName(
                                                IPAddress.isValid(host)
                                                        ? GeneralName.iPAddress
                                                        : GeneralName.dNSName,
                                                host))
                        .toArray(GeneralName[]::new));
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    private static ContentSigner signer(PrivateKey key) throws GeneralSecurityException {
        try {
            return new JcaContentSignerBuilder(Roll.SIGNATURE).build(key);
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
