package org.orrery.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.orrery.store.Fixtures.digest;
import static org.orrery.store.Fixtures.listing;
import static org.orrery.store.Fixtures.serving;
import static org.orrery.store.Fixtures.sh;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Digest;

public class FetchTest {
    private static final Digest DIGITS = digest("0123456789");

    private record Request(Digest blob, long offset) {}

    private record Fetcher(Thread thread, FutureTask<Void> result) {}

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private Path root;
    private Path output;
    private FileStore store;
    private BlobSource peer;
    private Digest tree;

    @Before
    public void makeAPeerWithATree() throws Exception {
        Path work = temporary.newFolder().toPath();
        output = sh(work.resolve("out"), "mkdir d; printf 0123456789 | tee a b; printf x >d/x");
        FileStore theirs = new FileStore(temporary.newFolder().toPath());
        tree = theirs.ingest(output, work).digest();
        peer =
                (blob, offset, sink) -> {
                    requests.add(new Request(blob, offset));
                    serving(theirs).copy(blob, offset, sink);
                };
        root = temporary.newFolder().toPath();
        store = new FileStore(root);
    }

    @Test
    public void eachBlobCrossesOnce() throws Exception {
        store.fetch(tree, null, peer);
        store.fetch(tree, null, peer);
        store.fetchBlob(DIGITS, peer);

        assertThat(requests).extracting(Request::blob).containsExactly(tree, DIGITS, digest("x"));
        Path into = temporary.newFolder().toPath();
        store.checkOut(tree, null, into);
        assertThat(listing(into)).isEqualTo(listing(output));
    }

    @Test
    public void onlyTheWantedPartCrosses() throws Exception {
        store.fetch(tree, "absent", peer);
        assertThat(requests).extracting(Request::blob).containsExactly(tree);

        store.fetch(tree, "d", peer);
        assertThat(requests).extracting(Request::blob).containsExactly(tree, digest("x"));
        assertThat(store.holds(tree)).isFalse();
    }

    @Test
    public void aCutTransferResumesAfterARestart() throws Exception {
        assertThatIOException()
                .isThrownBy(() -> store.fetch(tree, "a", cutAfter("0123")))
                .withMessage("the link is cut");
        assertThat(store.size(DIGITS)).isEmpty();

        new FileStore(root).fetch(tree, "a", peer);

        assertThat(requests).endsWith(new Request(DIGITS, 4));
        assertThat(store.size(DIGITS)).hasValue(10);
    }

    @Test
    public void aTransferCutAfterItsLastByteNeedsNoMore() throws Exception {
        assertThatIOException().isThrownBy(() -> store.fetchBlob(DIGITS, cutAfter("0123456789")));

        store.fetchBlob(DIGITS, peer);

        assertThat(requests).isEmpty();
        assertThat(store.size(DIGITS)).hasValue(10);
    }

    @Test
    public void aWrongPrefixIsDiscarded() throws Exception {
        assertThatIOException().isThrownBy(() -> store.fetch(tree, "a", cutAfter("9999")));
        assertThatIOException()
                .isThrownBy(() -> store.fetch(tree, "a", peer))
                .withMessageContaining("arrived damaged");
        assertThat(store.size(DIGITS)).isEmpty();

        store.fetch(tree, "a", peer);

        assertThat(requests).endsWith(new Request(DIGITS, 0));
    }

    @Test
    public void aSourceCannotSendMoreThanTheManifestSays() throws Exception {
        assertThatIOException()
                .isThrownBy(() -> store.fetch(tree, "a", cutAfter("0123456789 and more")))
                .withMessageContaining("longer than 10 bytes");

        assertThat(root.resolve("partial")).isEmptyDirectory();
    }

    @Test
    public void whatAPowerCutEmptiedIsFetchedAgain() throws Exception {
        store.fetch(tree, null, peer);
        for (Digest blob : List.of(tree, DIGITS)) {
            Files.writeString(root.resolve("blobs").resolve(blob.hex()), "");
        }
        requests.clear();

        store.fetch(tree, null, peer);

        assertThat(requests).extracting(Request::blob).containsExactly(tree, DIGITS);
        assertThat(store.holds(tree)).isTrue();
    }

    @Test
    public void concurrentFetchesShareOneTransferAndCanBeInterrupted() throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Fetcher first =
                fetchUntilBlocked(
                        (blob, offset, sink) -> {
                            gate.join();
                            peer.copy(blob, offset, sink);
                        });
        Fetcher second = fetchUntilBlocked(peer);
        Fetcher impatient = fetchUntilBlocked(peer);

        impatient.thread().interrupt();
        assertThatThrownBy(impatient.result()::get)
                .hasCauseInstanceOf(InterruptedIOException.class);
        gate.complete(null);
        first.result().get();
        second.result().get();

        assertThat(requests).containsExactly(new Request(DIGITS, 0));
    }

    private Fetcher fetchUntilBlocked(BlobSource source) {
        FutureTask<Void> result =
                new FutureTask<>(
                        () -> {
                            store.fetchBlob(DIGITS, source);
                            return null;
                        });
        Thread thread = new Thread(result);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.WAITING);
        return new Fetcher(thread, result);
    }

    private BlobSource cutAfter(String sent) {
        return (blob, offset, sink) -> {
            if (blob.equals(DIGITS)) {
                sink.write(sent.getBytes(UTF_8));
                throw new IOException("the link is cut");
            }
            peer.copy(blob, offset, sink);
        };
    }
}
