package org.orrery.commands.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A JVM that holds a port plays the node. Its heap takes the kernel a while to free. */
public class LocalNodeTest {
    private static final String LISTENER =
            """
            import java.net.*;

            class Listener {
                public static void main(String[] args) throws Exception {
                    ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                    System.out.println(socket.getLocalPort());
                    socket.accept();
                }
            }
            """;

    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    private LocalNode node;

    @Before
    public void start() throws Exception {
        Path bin = folder.newFolder("bin").toPath();
        Files.writeString(bin.resolve("Listener.java"), LISTENER);
        Files.createSymbolicLink(
                bin.resolve("java"), Path.of(System.getProperty("java.home"), "bin/java"));
        Files.writeString(
                        bin.resolve("orrery-node"),
                        """
                        #!/bin/sh
                        cd "${0%/*}" && exec ./java -Xms256m -XX:+AlwaysPreTouch Listener.java 2>/dev/null
                        """)
                .toFile()
                .setExecutable(true);
        node = new LocalNode(folder.newFolder("n1").toPath());
        node.start(bin.getParent(), new Properties());
        await().atMost(Duration.ofMinutes(5)).until(() -> !node.output().isEmpty());
    }

    @After
    public void stop() throws Exception {
        node.process().ifPresent(ProcessHandle::destroyForcibly);
    }

    @Test
    public void aKilledNodeHasGivenUpItsPortOnceItIsFinishedOff() throws Exception {
        int port = Integer.parseInt(node.output());

        try (PortClaims ports = new PortClaims()) {
            node.awaitRelease();
            assertThat(ports.tryClaim(port)).as("a living node is left alone").isFalse();
            node.finishOff(System.nanoTime());
            assertThat(ports.tryClaim(port)).isTrue();
        }
    }
}
