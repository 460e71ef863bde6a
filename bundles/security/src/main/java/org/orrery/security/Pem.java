package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Certificates and keys as text, in the form that curl and Mosquitto read too. */
public final class Pem {
    private static final String KEY = "PRIVATE KEY";
    private static final Pattern KEY_BLOCK =
            Pattern.compile("-----BEGIN " + KEY + "-----([^-]+)-----END");
    private static final int LINE_LENGTH = 64;

    private Pem() {}

    /** A block with this label. */
    public static String of(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }

    /** A key, unencrypted. */
    public static String of(PrivateKey key) {
        return of(KEY, key.getEncoded());
    }

    /** The certificate that a text starts with. */
    public static X509Certificate certificate(String text) throws GeneralSecurityException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    /** The first key in a text. */
    public static PrivateKey key(String text) throws GeneralSecurityException {
        Matcher block = KEY_BLOCK.matcher(text);
        if (!block.find()) {
            throw new GeneralSecurityException("there is no key");
        }
        return KeyFactory.getInstance("EC")
                .generatePrivate(
                        new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
    }
}
