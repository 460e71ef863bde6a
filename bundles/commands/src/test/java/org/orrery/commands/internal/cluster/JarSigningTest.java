package org.orrery.commands.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.security.Credentials;
import org.orrery.security.Roll;
import org.orrery.security.Signatures;

/** What is signed here, as a node checks it. */
public class JarSigningTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path cluster;
    private Authority authority;
    private Path plain;

    @Before
    public void found() throws IOException {
        cluster = temporary.newFolder().toPath();
        authority = Authority.found(cluster, Roll.first("lan"));
        plain = temporary.getRoot().toPath().resolve("plain.jar");
        try (FileSystem jar = FileSystems.newFileSystem(plain, Map.of("create", "true"))) {
            Files.writeString(jar.getPath("a.cfg"), "slots = 1");
            Files.writeString(jar.getPath("b.cfg"), "slots = 2");
        }
    }

    private Credentials invite(String name, Role role) throws IOException {
        Path folder = temporary.newFolder().toPath();
        Credentials.install(authority.issue(name, role, List.of()), folder);
        return Credentials.read(folder);
    }

    private Path sign(Path file, Credentials signer) throws IOException {
        Path signed = temporary.newFile().toPath();
        try (ZipFile jar = new ZipFile(file.toFile());
                OutputStream copy = Files.newOutputStream(signed)) {
            JarSigning.sign(jar, signer, copy);
        }
        return signed;
    }

    private String verdict(Path file) throws IOException {
        Credentials trust = Credentials.read(cluster);
        try {
            Signatures.verify(file, trust);
            return "trusted";
        } catch (IOException e) {
            return e.getMessage();
        }
    }

    @Test
    public void onlyAnOperatorOfThisClusterCountsAndOnlyUntilRevoked() throws IOException {
        Path signed = sign(plain, invite("ops", Role.OPERATOR));
        assertThat(verdict(signed)).isEqualTo("trusted");
        authority.revoke("ops");
        assertThat(verdict(signed))
                .isEqualTo("it is signed by ops, whose credential has been revoked");
        assertThat(verdict(sign(signed, Credentials.read(cluster)))).isEqualTo("trusted");

        assertThat(verdict(plain)).startsWith("it is not signed");
        assertThat(verdict(sign(plain, invite("n1", Role.CANDIDATE))))
                .endsWith("n1, who is no operator");
        Path other = temporary.newFolder().toPath();
        Authority.found(other, Roll.first("lan"));
        assertThat(verdict(sign(plain, Credentials.read(other)))).endsWith("not this cluster's");
    }

    @Test
    public void anyChangeToWhatItHoldsShows() throws IOException {
        List<Change> changes =
                List.of(
                        jar -> Files.writeString(jar.getPath("a.cfg"), "slots = 9"),
                        jar -> Files.writeString(jar.getPath("c.cfg"), ""),
                        jar -> Files.writeString(jar.getPath("META-INF/c.cfg"), ""),
                        jar -> Files.delete(jar.getPath("b.cfg")),
                        jar ->
                                Files.writeString(
                                        jar.getPath(JarFile.MANIFEST_NAME),
                                        "Bundle-SymbolicName: other\r\n"
                                                + Files.readString(
                                                        jar.getPath(JarFile.MANIFEST_NAME))),
                        jar -> Files.writeString(jar.getPath("META-INF/ORRERY.EC"), "nonsense"));
        for (Change change : changes) {
            Path signed = sign(plain, Credentials.read(cluster));
            try (FileSystem jar = FileSystems.newFileSystem(signed)) {
                change.make(jar);
            }
            assertThat(verdict(signed)).startsWith("it has been changed since it was signed");
        }
        assertThat(verdict(Files.writeString(plain, "words"))).startsWith("it is not a jar");
    }

    private interface Change {
        void make(FileSystem jar) throws IOException;
    }
}
