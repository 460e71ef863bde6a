package org.orrery.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.orrery.store.Fixtures.digest;
import static org.orrery.store.Fixtures.listing;
import static org.orrery.store.Fixtures.sh;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;

public class FileStoreTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path root;
    private Path into;
    private Path work;
    private FileStore store;

    @Before
    public void open() throws IOException {
        root = temporary.getRoot().toPath().resolve("store");
        into = root.resolveSibling("into");
        store = new FileStore(root);
    }

    @Test
    public void aTreeComesOutAsItWentIn() throws Exception {
        Content content =
                ingest(
                        """
                        mkdir -p a/empty a.b; printf one >a/x; printf two >'new\nline é 😀'
                        : >a-nothing; printf run >a.b/tool; chmod +x a.b/tool; seq 100000 >long
                        """);

        store.checkOut(content.digest(), null, into);

        assertThat(listing(into))
                .isEqualTo(listing(work.resolve("out")))
                .containsKeys("a/empty/", "a.b/tool*", "new\nline é 😀");
        assertThat(content.bytes()).isEqualTo(9 + Files.size(into.resolve("long")));
        assertThat(store.holds(content.digest())).isTrue();
    }

    @Test
    public void mergedTreesShareFoldersAndTheFirstWinsAClash() throws Exception {
        Content first = ingest("mkdir d; printf 1 >d/a; printf 1 >same; printf 1 >file");
        Content second =
                ingest(
                        "mkdir d file; printf 2 >d/b; printf 22 >same; printf 2 >file/x; printf 2 >d.e");

        Content merged = store.merge(List.of(first.digest(), second.digest()));

        assertThat(merged)
                .isEqualTo(
                        ingest(
                                "mkdir d; printf 1 >d/a; printf 1 >same; printf 1 >file; printf 2 >d/b; printf 2 >d.e"));
    }

    @Test
    public void theDigestCoversPathsContentsAndRunBitsAlone() throws Exception {
        Content plain = ingest("echo 1 >a; echo 2 >b");

        assertThat(ingest("echo 2 >b; echo 1 >a; chmod 400 a; touch -d @0 b")).isEqualTo(plain);
        assertThat(ingest("echo 1 >a; echo 2 >c")).isNotEqualTo(plain);
        assertThat(ingest("echo 1 >a; echo 3 >b")).isNotEqualTo(plain);
        assertThat(ingest("echo 1 >a; echo 2 >b; chmod +x b")).isNotEqualTo(plain);
        assertThat(ingest("echo 1 >a; echo 2 >b; mkdir c")).isNotEqualTo(plain);
    }

    @Test
    public void anOutputIsNotCopiedAndCanBeIngestedAgain() throws Exception {
        Content content = ingest("printf big >a; chmod +x a");

        assertThat(Files.isSameFile(work.resolve("out/a"), blob("big"))).isTrue();
        assertThat(store.ingest(work.resolve("out"), work)).isEqualTo(content);
    }

    @Test
    public void anotherHardLinkCannotChangeABlob() throws Exception {
        Content content = ingest("printf kept >../../camera; ln ../../camera a");
        Files.writeString(work.resolveSibling("camera"), "next");

        store.checkOut(content.digest(), null, into);

        assertThat(listing(into)).containsExactly(entry("a", "kept"));
    }

    @Test
    public void aReaderCannotChangeABlob() throws Exception {
        Digest tree = ingest("printf kept >a").digest();
        store.checkOut(tree, null, into);
        sh(into, "printf lost >a; printf mine >b");

        store.checkOut(tree, null, into);

        assertThat(listing(into)).isEqualTo(Map.of("a", "kept", "b", "mine"));
    }

    @Test
    public void linksInsideTheWorkFolderAreStoredAsTheirTargets() throws Exception {
        Content linked =
                ingest("mkdir ../d; echo 1 >../d/f; echo 2 >m; ln -s ../d a; ln -s m b; ln -s m z");

        assertThat(linked).isEqualTo(ingest("mkdir a; echo 1 >a/f; echo 2 | tee b m z"));
    }

    @Test
    public void whatCannotBeStoredIsNamedWithItsCause() {
        assertRefused("echo >../../theirs; ln -s ../../theirs a", "out/a: ", "outside the task's");
        assertRefused("mkdir d; ln -s gone d/a", "out/d/a: ", "gone, which is missing");
        assertRefused("mkdir d; ln -s .. d/up", "out/d/up: ", "loop");
        assertRefused("ln -s a a", "out/a: ", "symbolic links");
        assertRefused("mkfifo pipe", "out/pipe: ", "FIFO");
        assertRefused(": >\"$(printf 'a\\377')\"", "out/a", "not valid UTF-8");
        assertRefused("cd ..; rmdir out", "out/: ", "removed");
        assertRefused("cd ..; rmdir out; : >out", "out/: ", "replaced");
        assertRefused("cd ..; rmdir out; ln -s .. out", "out: ", "outside the task's");
        assertThat(root.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    public void aLinkInThePlaceOfTheWorkFolderDoesNotMoveTheBoundary() throws Exception {
        Path work = sh(into, "mkdir -p theirs/out; ln -s theirs work").resolve("work");

        assertThatIOException()
                .isThrownBy(() -> store.ingest(work.resolve("out"), work))
                .withMessageContaining("replaced");
    }

    @Test
    public void aPartIsNotCheckedOutThroughALinkAboveIt() throws Exception {
        Digest tree = ingest("mkdir -p d/e; printf 1 >d/e/f").digest();
        sh(into, "mkdir -p theirs/e; ln -s theirs d");

        assertThatIOException()
                .isThrownBy(() -> store.checkOut(tree, "d/e/f", into))
                .withMessageContaining("symbolic link");
        assertThat(into.resolve("theirs/e")).isEmptyDirectory();
    }

    @Test
    public void onePartIsCheckedOutAtItsOwnPath() throws Exception {
        Digest tree = ingest("mkdir -p d/e d/ee; printf 1 >d/e/f; printf 2 >d/ee/g").digest();

        store.checkOut(tree, "./d/e/", into.resolve("folder"));
        store.checkOut(tree, "d/ee/g", into.resolve("file"));

        assertThat(listing(into.resolve("folder"))).containsOnlyKeys("d/", "d/e/", "d/e/f");
        assertThat(listing(into.resolve("file"))).containsOnlyKeys("d/", "d/ee/", "d/ee/g");
        assertThatThrownBy(() -> store.checkOut(tree, "d/x", into))
                .isInstanceOf(FileNotFoundException.class)
                .hasMessage("the output has no file or folder 'd/x'");
    }

    @Test
    public void aDamagedBlobIsDroppedAndNeverCheckedOut() throws Exception {
        Digest tree = ingest("printf good >a").digest();
        Files.writeString(blob("good"), "evil");

        assertThatIOException()
                .isThrownBy(() -> store.checkOut(tree, null, into))
                .withMessageContainingAll("/a: ", "damaged");

        assertThat(into).isEmptyDirectory();
        assertThat(store.holds(tree)).isFalse();
    }

    @Test
    public void aDamagedBlobIsNotServedEvenToAReaderThatCountsBytes() throws Exception {
        ingest("printf good >a");
        Files.writeString(blob("good"), "evil");

        try (InputStream in = store.open(digest("good"), 0)) {
            assertThatIOException().isThrownBy(() -> in.readNBytes(4));
        }

        assertThat(store.size(digest("good"))).isEmpty();
    }

    @Test
    public void putKeepsOnlyBytesThatMatch() throws Exception {
        assertThatIOException().isThrownBy(() -> store.put(digest("hello"), stream("hullo")));
        assertThatThrownBy(() -> store.open(digest("hello"), 0))
                .isInstanceOf(NoSuchFileException.class);
        assertThat(root.resolve("tmp")).isEmptyDirectory();

        store.put(digest("hello"), stream("hello"));

        assertThat(store.size(digest("hello"))).hasValue(5);
        try (InputStream in = store.open(digest("hello"), 3)) {
            assertThat(in).hasContent("lo");
        }
    }

    @Test
    public void anInterruptStopsCopying() throws Exception {
        Digest tree = ingest("echo 1 >a").digest();

        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> store.checkOut(tree, null, into))
                    .isInstanceOf(InterruptedIOException.class);
            assertThatThrownBy(() -> store.ingest(work.resolve("out"), work))
                    .isInstanceOf(InterruptedIOException.class);
            assertThat(store.holds(tree)).isTrue();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    public void reopeningKeepsBlobsAndClearsTemporaries() throws Exception {
        Digest tree = ingest("echo 1 >a").digest();
        sh(root, "echo stale >tmp/1; head -c 15 /dev/zero >format");

        assertThat(new FileStore(root).holds(tree)).isTrue();
        assertThat(root.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    public void aSweepSparesWhatItIsToldToAndWhatHasJustBeenUsed() throws Exception {
        Digest kept = ingest("printf kept >a; printf shared >b").digest();
        Digest spent = ingest("printf spent >a; printf shared >b").digest();
        Digest wanted = ingest("printf wanted >a").digest();
        store.put(digest("document"), stream("document"));
        FileStore later = new FileStore(root);

        FileStore.Sweep sweep = later.sweep(Set.of(kept), Set.of(digest("document")));
        assertThat(later.holds(wanted)).isTrue();
        later.put(digest("upload"), stream("upload"));
        assertThat(later.putDocument("archive".getBytes(UTF_8))).isEqualTo(digest("archive"));
        sweep.run();

        assertThat(Stream.of(kept, wanted)).allMatch(later::holds);
        assertThat(Stream.of(blob("document"), blob("upload"), blob("archive")))
                .allMatch(Files::exists);
        assertThat(blob("spent")).doesNotExist();
        assertThat(later.size(spent)).isEmpty();
    }

    @Test
    public void keepingATreeMendsDamageThatNoReadHasFound() throws Exception {
        Digest tree = ingest("printf good >a").digest();
        FileStore other = new FileStore(root.resolveSibling("other"));
        other.fetch(tree, null, Fixtures.serving(store));
        Files.writeString(blob("good"), "evil");

        store.keep(tree, Fixtures.serving(other), 0);

        assertThat(blob("good")).hasContent("good");
    }

    @Test
    public void keepingATreeReadsItsManifestToVerifyItToSizeItAndToBringIt() throws Exception {
        Digest tree = ingest("for i in $(seq 500); do : >$(printf %0200d $i); done").digest();
        long manifestBytes = store.size(tree).orElseThrow();
        // The first call also reads classes.
        store.keep(tree, Fixtures.serving(store), 0);
        long beforeBytes = bytesReadByThisThread();

        store.keep(tree, Fixtures.serving(store), 0);

        assertThat((bytesReadByThisThread() - beforeBytes) / manifestBytes).isEqualTo(3);
    }

    @Test
    public void keepingATreeMendsItsManifest() throws Exception {
        Digest tree = ingest("printf good >a").digest();
        FileStore other = new FileStore(root.resolveSibling("other"));
        other.fetch(tree, null, Fixtures.serving(store));
        Files.writeString(root.resolve("blobs").resolve(tree.hex()), "evil");

        store.keep(tree, Fixtures.serving(other), 0);

        assertThat(store.holds(tree)).isTrue();
    }

    @Test
    public void aCopyThatWouldNotFitIsNotBegun() throws Exception {
        Digest tree = ingest("printf one >a; printf two >b").digest();
        FileStore small = new FileStore(root.resolveSibling("small"));

        assertThatIOException()
                .isThrownBy(() -> small.keep(tree, Fixtures.serving(store), 5))
                .withMessage("there is no room for 6 more bytes");
        assertThat(small.size(digest("one"))).isEmpty();

        small.keep(tree, Fixtures.serving(store), 6);
        assertThat(small.holds(tree)).isTrue();
    }

    @Test
    public void anUploadThatIsAskedAfterIsSparedAnew() throws Exception {
        Digest renewed = store.putDocument(new byte[] {1});
        Digest forgotten = store.putDocument(new byte[] {2});
        FileStore later = new FileStore(root);

        assertThat(later.renewUpload(renewed)).hasValue(1);
        assertThat(later.renewUpload(Digest.NONE)).isEmpty();
        later.sweep(Set.of(), Set.of()).run();

        assertThat(later.size(renewed)).isPresent();
        assertThat(later.size(forgotten)).isEmpty();
    }

    @Test
    public void aNewerStoreIsRefused() throws Exception {
        Files.writeString(root.resolve("format"), "orrery-store 2\n");

        assertThatIOException()
                .isThrownBy(() -> new FileStore(root))
                .withMessageContainingAll(root.toString(), "orrery-store 2");
    }

    private Content ingest(String script) throws Exception {
        work = temporary.newFolder().toPath();
        return store.ingest(sh(work.resolve("out"), script), work);
    }

    private void assertRefused(String script, String path, String cause) {
        assertThatIOException()
                .isThrownBy(() -> ingest(script))
                .withMessageStartingWith(path)
                .withMessageContaining(cause);
    }

    private Path blob(String text) {
        return root.resolve("blobs").resolve(digest(text).hex());
    }

    private static long bytesReadByThisThread() throws IOException {
        String first = Files.readAllLines(Path.of("/proc/thread-self/io")).get(0);
        return Long.parseLong(first.substring("rchar: ".length()));
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
