package org.orrery.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.Assume;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PrivateFilesTest {
    private static final int USER = 4242;

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    @Test
    public void whatRootWritesInAUsersPrivateFolderIsThatUsers() throws IOException {
        Path folder = PrivateFiles.folder(temporary.getRoot().toPath().resolve("credentials"));
        Assume.assumeTrue("needs root", owner(folder).equals(0) || Boolean.getBoolean("orrery.ci"));
        Files.setAttribute(folder, "unix:uid", USER);

        PrivateFiles.write(folder.resolve("roll"), "x");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        PrivateFiles.write(folder.resolve("n4.invite"), "x");

        assertThat(owner(folder.resolve("roll"))).isEqualTo(USER);
        assertThat(owner(folder.resolve("n4.invite"))).isEqualTo(0);
    }

    private static Object owner(Path path) throws IOException {
        return Files.getAttribute(path, "unix:uid");
    }
}
