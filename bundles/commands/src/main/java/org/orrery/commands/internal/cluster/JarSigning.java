package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.util.Objects;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import jdk.security.jarsigner.JarSigner;
import jdk.security.jarsigner.JarSignerException;
import org.orrery.security.Credentials;

/** The JDK's JAR signing. It is a class of its own, since some Java runtimes lack that. */
final class JarSigning {
    /** Names the signature's files in the jar, so a second signing replaces the first. */
    private static final String SIGNER = "ORRERY";

    private JarSigning() {}

    /** Writes a signed copy of a jar. */
    static void sign(ZipFile jar, Credentials credentials, OutputStream copy) throws IOException {
        try {
            new JarSigner.Builder(credentials.signingKey())
                    .signerName(SIGNER)
                    .digestAlgorithm("SHA-256")
                    .build()
                    .sign(jar, copy);
        } catch (GeneralSecurityException | JarSignerException e) {
            throw new ZipException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
        }
    }
}
