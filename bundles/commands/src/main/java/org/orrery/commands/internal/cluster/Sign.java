package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.FileFaults;
import org.orrery.security.Credentials;
import org.orrery.security.Signatures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code sign}. */
@Command(
        name = "sign",
        description = {
            "Sign a bundle, a KAR or a jar of settings in place, for 'upgrade'.",
            "It takes an operator's credential, and no running node."
        })
public final class Sign extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file.")
    private Path file = Path.of("");

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (orrery().isInNode()) {
            return handOver();
        }

        if (ModuleLayer.boot().findModule("jdk.jartool").isEmpty()) {
            throw Failure.badInput(
                    "this Java cannot sign, since it lacks the module jdk.jartool; set JAVA_HOME to a JDK");
        }
        requireFile(file);
        Credentials credentials = orrery().cluster().pass(orrery().caller().home()).credentials();
        Badge signer = credentials.badge();
        if (signer.role() != Role.OPERATOR) {
            throw Failure.badInput(
                    signer.name()
                            + " has a "
                            + signer.role().word()
                            + "'s credential, and signing needs an operator's");
        }
        replaceWithSigned(file.toRealPath(), credentials);
        orrery().answer(
                        new Document(file.toString(), signer.name()),
                        () -> file + " is signed by " + signer.name());
        return 0;
    }

    static void requireFile(Path file) throws Failure {
        if (!Files.isRegularFile(file)) {
            throw Failure.badInput(
                    file
                            + (Files.isDirectory(file)
                                    ? " is a folder, and a jar is needed"
                                    : ": there is no such file"));
        }
    }

    private void replaceWithSigned(Path target, Credentials credentials) throws IOException {
        Path draft = target.resolveSibling(".signing-" + UUID.randomUUID());
        try {
            try (ZipFile jar = new ZipFile(target.toFile());
                    OutputStream copy = Files.newOutputStream(draft)) {
                JarSigning.sign(jar, credentials, copy);
            }
            Signatures.verify(draft, credentials);
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (ZipException e) {
            throw Failure.badInput(file + " is not a jar, or is damaged: " + e.getMessage());
        } catch (IOException e) {
            throw Failure.badInput(file + " cannot be signed: " + FileFaults.cause(e));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    record Document(String file, String signer) {}
}
