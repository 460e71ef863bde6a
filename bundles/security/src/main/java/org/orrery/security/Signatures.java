package org.orrery.security;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;

/** Checks that a jar is as one of a cluster's operators has signed it. */
public final class Signatures {
    /** The parts of signatures, which cannot be signed themselves and which nothing else reads. */
    private static final Pattern PART = Pattern.compile("META-INF/[^/]+\\.(SF|EC|RSA|DSA)");

    private static final String CHANGED = "it has been changed since it was signed";

    private Signatures() {}

    /**
     * Reads all of a jar.
     *
     * @throws IOException if it is not to be trusted, with a message that goes on from its name and
     *     a colon
     */
    public static void verify(Path file, Credentials trust) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), true)) {
            List<JarEntry> entries = jar.stream().filter(entry -> !entry.isDirectory()).toList();
            Manifest manifest = jar.getManifest();
            if (manifest == null || entries.stream().noneMatch(Signatures::isPart)) {
                throw new IOException("it is not signed; 'orrery sign' signs it");
            }
            Set<String> names = new HashSet<>();
            Set<Certificate> trusted = new HashSet<>();
            for (JarEntry entry : entries) {
                if (!names.add(entry.getName())) {
                    throw new IOException(CHANGED + ": it holds " + entry.getName() + " twice");
                }
                if (!isPart(entry)) {
                    requireOperator(signers(jar, entry), trusted, trust);
                }
            }
            for (Map.Entry<String, Attributes> listed : manifest.getEntries().entrySet()) {
                boolean isSigned =
                        listed.getValue().keySet().stream()
                                .anyMatch(key -> key.toString().endsWith("-Digest"));
                if (isSigned && !names.contains(listed.getKey())) {
                    throw new IOException(CHANGED + ": it lacks " + listed.getKey());
                }
            }
        } catch (SecurityException e) {
            throw new IOException(CHANGED + ": " + e.getMessage(), e);
        } catch (ZipException | EOFException e) {
            throw new IOException("it is not a jar, or is damaged: " + e.getMessage(), e);
        }
    }

    private static boolean isPart(JarEntry entry) {
        return PART.matcher(entry.getName()).matches();
    }

    /** The JDK checks an entry as it is read, and names its signers only then. */
    private static List<Certificate> signers(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream bytes = jar.getInputStream(entry)) {
            bytes.transferTo(OutputStream.nullOutputStream());
        }
        CodeSigner[] signers = entry.getCodeSigners();
        if (signers == null) {
            throw new IOException(CHANGED + ": no signature covers " + entry.getName());
        }
        return Stream.of(signers)
                .<Certificate>map(signer -> signer.getSignerCertPath().getCertificates().get(0))
                .toList();
    }

    private static void requireOperator(
            List<Certificate> signers, Set<Certificate> trusted, Credentials trust)
            throws IOException {
        String refusal = "it is signed with a key that is not this cluster's";
        for (Certificate signer : signers) {
            if (trusted.contains(signer)) {
                return;
            }
            Badge badge = trust.identify((X509Certificate) signer).orElse(null);
            if (badge != null && badge.role() == Role.OPERATOR && !trust.isRevoked(badge)) {
                trusted.add(signer);
                return;
            }
            if (badge != null) {
                refusal =
                        "it is signed by "
                                + badge.name()
                                + (trust.isRevoked(badge)
                                        ? ", whose credential has been revoked"
                                        : ", who is no operator");
            }
        }
        throw new IOException(refusal);
    }
}
