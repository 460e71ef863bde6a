package org.orrery.node.internal.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.store.FileStore;

public class CheckpointerTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path folder;
    private Handle handle;
    private FileStore store;
    private FolderWatch folders;
    private Checkpointer checkpointer;

    @Before
    public void layOut() throws IOException {
        handle = new Handle(temporary.newFolder().toPath());
        folder = Files.createDirectory(handle.checkpoint());
        store = new FileStore(temporary.getRoot().toPath().resolve("store"));
        folders = new FolderWatch();
    }

    @After
    public void stopWatching() throws IOException {
        folders.close();
    }

    @Test
    public void whatIsRenamedIntoTheFolderIsSavedOnce() throws Exception {
        watch(null, false);
        assertThat(checkpointer.save()).isEmpty();

        commit("state", "1");
        assertThat(files(checkpointer.save())).isEqualTo(Map.of("state", "1"));
        assertThat(checkpointer.save()).isEmpty();

        commit("state", "2");
        commit("index", "3");
        assertThat(files(checkpointer.save())).isEqualTo(Map.of("state", "2", "index", "3"));
    }

    @Test
    public void draftsAndFilesThatAreWrittenInPlaceAreLeftOut() throws Exception {
        watch(null, false);
        for (String name : List.of("half", "state.tmp", ".state", "state.part", "tmp.x1Yz")) {
            Files.writeString(folder.resolve(name), "half");
        }
        assertThat(checkpointer.save()).isEmpty();

        commit("state", "1");
        assertThat(files(checkpointer.save())).isEqualTo(Map.of("state", "1"));
    }

    @Test
    public void writingOverACommittedFileSpoilsNeitherThatCheckpointNorTheNext() throws Exception {
        watch(null, false);
        commit("state", "1");
        commit("index", "1");
        Optional<Content> saved = checkpointer.save();

        Files.writeString(folder.resolve("state"), "ha");
        commit("index", "2");

        assertThat(checkpointer.save()).isEmpty();
        assertThat(files(saved)).isEqualTo(Map.of("state", "1", "index", "1"));
    }

    @Test
    public void anOrderlyAnswerToAStopCountsHoweverItIsWritten() throws Exception {
        watch(null, false);
        Files.writeString(folder.resolve("abandoned"), "half");

        checkpointer.expectAnswer();
        Files.writeString(folder.resolve("state"), "7");

        assertThat(files(checkpointer.saveAnswer())).isEqualTo(Map.of("state", "7"));
    }

    @Test
    public void theCheckpointThatAnAttemptResumesFromIsNoNewOne() throws Exception {
        Files.writeString(folder.resolve("state"), "1");
        Path copy = temporary.newFolder().toPath();
        Files.writeString(copy.resolve("state"), "1");
        watch(store.ingest(copy, copy).digest(), false);

        assertThat(checkpointer.save()).isEmpty();
    }

    @Test
    public void whatWasWrittenUnwatchedCountsOnlyOnceItIsReplaced() throws Exception {
        Files.writeString(folder.resolve("state"), "ha");
        watch(null, true);
        assertThat(checkpointer.save()).isEmpty();

        commit("state", "2");
        assertThat(files(checkpointer.save())).isEqualTo(Map.of("state", "2"));
    }

    @Test
    public void aWriterThatRacesTheSavesNeverGetsHalfAFileIn() throws Exception {
        watch(null, false);
        String whole = "x".repeat(64);
        AtomicBoolean isOver = new AtomicBoolean();
        FutureTask<Void> writer =
                new FutureTask<>(
                        () -> {
                            for (int turn = 0; !isOver.get(); turn++) {
                                commit("state", turn + whole);
                                Files.writeString(folder.resolve("direct"), "half");
                                Files.writeString(
                                        folder.resolve("direct"), whole, StandardOpenOption.APPEND);
                                Thread.sleep(1);
                            }
                            return null;
                        });
        new Thread(writer).start();

        try {
            for (int saves = 0; saves < 20 && !writer.isDone(); ) {
                Optional<Content> saved = checkpointer.save();
                if (saved.isPresent()) {
                    saves++;
                    assertThat(files(saved).values()).allMatch(text -> text.endsWith(whole));
                }
            }
        } finally {
            isOver.set(true);
            writer.get();
        }
    }

    private void watch(Digest resumedFrom, boolean isSurvivor) throws IOException {
        checkpointer = new Checkpointer(handle, resumedFrom, isSurvivor, store, folders, () -> {});
    }

    private void commit(String name, String text) throws IOException {
        Files.move(
                Files.writeString(folder.resolve(name + ".tmp"), text),
                folder.resolve(name),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private Map<String, String> files(Optional<Content> checkpoint) throws IOException {
        Path into = temporary.newFolder().toPath();
        store.checkOut(checkpoint.orElseThrow().digest(), null, into);
        Map<String, String> files = new HashMap<>();
        for (String name : into.toFile().list()) {
            files.put(name, Files.readString(into.resolve(name)));
        }
        return files;
    }
}
