package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;

/**
 * A badge as the subject of a certificate: {@code CN=NAME,OU=ROLE,O=CLUSTER}. The name is
 * percent-encoded, as it is in a topic, so Mosquitto can match the one with the other.
 */
public final class Subjects {
    private static final Pattern FORM = Pattern.compile("CN=([^,]+),OU=([a-z]+),O=([0-9a-f]+)");

    private Subjects() {}

    /** The subject of a member, or with the role {@code authority}, of the one who signs them. */
    public static X500Principal of(String name, String role, String cluster) {
        return new X500Principal(
                "CN=" + URLEncoder.encode(name, UTF_8) + ",OU=" + role + ",O=" + cluster);
    }

    /** What a certificate says of its holder, unless it is not a member's. */
    public static Optional<Badge> badge(X509Certificate certificate) {
        Matcher subject = FORM.matcher(certificate.getSubjectX500Principal().getName());
        return Stream.of(Role.values())
                .filter(role -> subject.matches() && role.word().equals(subject.group(2)))
                .findAny()
                .map(
                        role ->
                                new Badge(
                                        URLDecoder.decode(subject.group(1), UTF_8),
                                        role,
                                        certificate.getSerialNumber().longValue()));
    }

    /** The id of the cluster that a certificate belongs to. */
    public static String cluster(X509Certificate certificate) throws CertificateException {
        Matcher subject = FORM.matcher(certificate.getSubjectX500Principal().getName());
        if (!subject.matches()) {
            throw new CertificateException("it is not the certificate of a cluster");
        }
        return subject.group(3);
    }
}
