package org.orrery.node.internal.items;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.engine.executor.Inlet;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Item;
import org.orrery.store.FileStore;

public class TrayTest {
    private static final long QUIET_NANOS = Duration.ofSeconds(2).toNanos();

    @Rule public final TemporaryFolder scratch = new TemporaryFolder();
    private Path folder;
    private FolderWatch watch;

    @Before
    public void open() throws IOException {
        folder = scratch.newFolder().toPath();
        watch = new FolderWatch();
    }

    @After
    public void close() throws IOException {
        watch.close();
    }

    @Test
    public void aFileIsFinishedOnlyOnceItIsClosedAndHasStayedAsItIs() throws IOException {
        Ripening ripening = new Ripening(folder, Duration.ofNanos(QUIET_NANOS));
        Path file = folder.resolve("temp-1.csv");
        Files.writeString(folder.resolve("b.part"), "draft");
        Files.createSymbolicLink(folder.resolve("link"), file);
        try (OutputStream slow = Files.newOutputStream(file)) {
            slow.write(1);
            assertThat(ripening.pick(9, 0)).isEmpty();
            assertThat(ripening.pick(9, 9 * QUIET_NANOS)).isEmpty();
        }
        assertThat(ripening.pick(9, 10 * QUIET_NANOS)).isEmpty();
        Files.writeString(file, "more", StandardOpenOption.APPEND);
        assertThat(ripening.pick(9, 11 * QUIET_NANOS)).isEmpty();

        try (InputStream reader = Files.newInputStream(file)) {
            assertThat(ripening.pick(9, 12 * QUIET_NANOS)).containsExactly(file);
            assertThat(reader.readAllBytes()).hasSize(5);
        }
        assertThat(ripening.trouble()).get().asString().contains("link is left where it is");
    }

    @Test
    public void whatACrashLeavesComesInAgainUnderTheSameIdsAndNowhereElse() throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve("z"), "older"), FileTime.fromMillis(0));
        Files.writeString(folder.resolve("a"), "newer");
        Lot before = tray("n1").take(9).orElseThrow();

        assertThat(tray("n2").take(9)).isEmpty();
        Tray restarted = tray("n1");
        assertThat(restarted.take(0)).contains(before);
        assertThat(before.items()).extracting(Item::path).containsExactly("z", "a");

        assertThat(restarted.acknowledge(before.id())).isTrue();
        assertThat(restarted.take(9)).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    public void itTakesNoMoreThanThereIsRoomForAndOneLotAtATime() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            Files.writeString(folder.resolve(name), name);
        }
        Tray tray = tray("n1");

        assertThat(tray.take(0)).isEmpty();
        Lot first = tray.take(2).orElseThrow();
        assertThat(tray.take(2)).isEmpty();
        tray.acknowledge(first.id());

        assertThat(first.items()).hasSize(2);
        assertThat(tray.take(2).orElseThrow().items())
                .extracting(Item::id)
                .containsExactly(first.id().plus(2));
    }

    private Tray tray(String node) throws IOException {
        Buffer buffer =
                new Buffer("b", folder.toString(), null, List.of(), 9, Buffer.WhenFull.WAIT, 0);
        return new Tray(
                node,
                new Inlet("m", buffer, 9, false),
                folder,
                Duration.ZERO,
                new FileStore(scratch.newFolder().toPath()),
                watch);
    }
}
