package org.orrery.commands.internal.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ServiceUnitTest {
    @Rule public final TemporaryFolder root = new TemporaryFolder();

    @Test
    public void aCheckoutsUnitStartsItsNewestBuild() throws Exception {
        Path home = root.newFolder(".orrery", "dist", "1234").toPath();
        Files.writeString(
                Files.createDirectory(home.resolve("systemd")).resolve("orrery@.service"),
                "/opt/orrery/bin");
        ClusterFolder cluster = new ClusterFolder(root.getRoot().toPath());
        Files.createDirectories(cluster.nodeBase("n1"));
        assertThat(ServiceUnit.write(home, cluster, "n1")).hasContent(home + "/bin");

        Path link =
                Files.createSymbolicLink(
                        cluster.path().resolve(".orrery/current"), Path.of("dist/1234"));

        assertThat(ServiceUnit.write(home, cluster, "n1")).hasContent(link + "/bin");
    }

    @Test
    public void aNodeThatHasNeverStartedHasSaidNothing() throws Exception {
        assertThat(new LocalNode(root.getRoot().toPath()).output()).isEmpty();
    }
}
