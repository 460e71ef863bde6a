package org.orrery.store;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.store.internal.BlobFolder;
import org.orrery.store.internal.Downloads;
import org.orrery.store.internal.Draft;
import org.orrery.store.internal.Entry;
import org.orrery.store.internal.Failures;
import org.orrery.store.internal.ManifestReader;
import org.orrery.store.internal.ManifestWriter;
import org.orrery.store.internal.Pins;
import org.orrery.store.internal.Selection;
import org.orrery.store.internal.StoreLayout;
import org.orrery.store.internal.Streams;
import org.orrery.store.internal.TreeLimits;
import org.orrery.store.internal.TreePaths;
import org.orrery.store.internal.TreeScanner;
import org.orrery.store.internal.TreeUnion;
import org.orrery.store.internal.TreeWriter;

/**
 * A node's blobs and trees, in one folder that no other store uses at the same time.
 *
 * <p>Any thread may call any method. Whatever moves files stops with an {@link
 * java.io.InterruptedIOException} when its thread is interrupted, and leaves the thread so.
 *
 * <p>Only {@link #keep} and {@link #keepBlob} sync, because a sync between tasks would slow every
 * chain. A blob that a power cut or the disk has damaged is dropped by the first read of all of it,
 * which then fails.
 */
public final class FileStore implements Blobs {
    /** How long an upload is spared from sweeps, for the job that it is part of to follow. */
    private static final Duration UPLOAD_LINGER = Duration.ofMinutes(10);

    /** How long a document is, for a map to say that it is to be held. */
    private static final Duration DOCUMENT_LINGER = Duration.ofMinutes(1);

    /** How long anything else is, for the news of it to reach whoever decides on sweeps. */
    private static final Duration LINGER = Duration.ofSeconds(5);

    private final Pins pins = new Pins();
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private final StoreLayout layout;
    private final BlobFolder blobs;
    private final Downloads downloads;

    /**
     * Opens or creates a store. Of what an earlier run left unfinished, only downloads are kept.
     *
     * @throws IOException if the store has a format that this version does not know
     */
    public FileStore(Path root) throws IOException {
        try {
            layout = StoreLayout.open(root);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
        blobs = new BlobFolder(layout, () -> watchers.forEach(Runnable::run));
        downloads = new Downloads(layout, blobs);
    }

    /**
     * Has {@code watcher}, which must not block, run whenever a blob turns out to be damaged, or
     * missing when it is read.
     */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    /** Undoes {@link #watch}. */
    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    @Override
    public OptionalLong size(Digest digest) throws IOException {
        return blobs.size(digest);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        try {
            return blobs.open(digest, offset);
        } catch (NoSuchFileException missing) {
            watchers.forEach(Runnable::run);
            throw missing;
        }
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        put(digest, bytes, UPLOAD_LINGER);
    }

    /**
     * Spares a blob for as long as if it had just been uploaded, and gives its size if it is here.
     */
    public OptionalLong renewUpload(Digest digest) throws IOException {
        try (Pins.Hold hold = pins.hold(LINGER)) {
            hold.add(digest);
            OptionalLong size = blobs.size(digest);
            if (size.isPresent()) {
                try (Pins.Hold longer = pins.hold(UPLOAD_LINGER)) {
                    longer.add(digest);
                }
            }
            return size;
        }
    }

    /**
     * Stores what the node has written itself, such as a job's archive. Nothing has to follow that,
     * so it is not spared as long as an upload, and a stream of jobs leaves no trail of them.
     */
    public Digest putDocument(byte[] document) throws IOException {
        Digest digest = Digest.of(document);
        put(digest, new ByteArrayInputStream(document), DOCUMENT_LINGER);
        return digest;
    }

    private void put(Digest digest, InputStream bytes, Duration linger) throws IOException {
        try (Pins.Hold hold = pins.hold(linger)) {
            hold.add(digest);
            blobs.put(digest, bytes);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /**
     * Stores a finished task's output. A symbolic link is stored as what it points to.
     *
     * <p>A file with no other name is not copied but becomes the blob, so the caller should delete
     * {@code boundary} afterwards and never write there. Until then the folder stays whole, so a
     * node that dies half-way through gets the same tree when it tries again.
     *
     * @param boundary the task's work folder, which no link may lead out of
     * @throws IOException naming the path, from {@code folder}'s own name on, that cannot be stored
     */
    public Content ingest(Path folder, Path boundary) throws IOException {
        return compose(
                (manifest, hold) ->
                        TreeScanner.scanOutput(
                                folder,
                                boundary,
                                (entry, file) -> {
                                    manifest.add(entry);
                                    if (entry instanceof Entry.File stored) {
                                        hold.add(stored.blob());
                                        blobs.adopt(stored, file);
                                    }
                                }));
    }

    /** Stores the union of trees that are here. Where two have the same path, the earlier wins. */
    public Content merge(List<Digest> trees) throws IOException {
        return compose(
                (manifest, hold) -> {
                    TreeUnion union = new TreeUnion();
                    for (Digest tree : trees) {
                        try (ManifestReader part = read(tree)) {
                            union.add(part);
                        }
                    }
                    for (Entry entry : union.entries()) {
                        manifest.add(entry);
                        if (entry instanceof Entry.File file) {
                            hold.add(file.blob());
                        }
                    }
                });
    }

    private Content compose(Composer composer) throws IOException {
        try (Draft draft = new Draft(layout);
                Pins.Hold hold = pins.hold(LINGER)) {
            Content content;
            try (ManifestWriter manifest = new ManifestWriter(draft.output())) {
                composer.write(manifest, hold);
                content = manifest.finish();
            }
            hold.add(content.digest());
            draft.enter(content.digest(), blobs);
            return content;
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /**
     * Copies a tree into a folder, which may hold other files or the same ones.
     *
     * @param only the one file or folder to copy, to the same relative path; null for everything
     * @throws FileNotFoundException if {@code only} is not in the tree, and for no other cause
     * @throws IOException if a blob is missing or damaged; {@link #fetch} then brings it anew
     */
    public void checkOut(Digest tree, @Nullable String only, Path into) throws IOException {
        Selection wanted = Selection.of(only);
        boolean found = wanted.isEverything();
        try (ManifestReader manifest = read(tree)) {
            TreeWriter writer = new TreeWriter(into, blobs::copy);
            for (Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
                if (wanted.includes(entry)) {
                    found = true;
                    writer.write(entry);
                }
            }
        } catch (IOException e) {
            watchers.forEach(Runnable::run);
            throw Failures.inWords(e);
        }
        if (!found) {
            throw new FileNotFoundException("the output has no file or folder '" + only + "'");
        }
    }

    /**
     * Copies some files of a tree into one folder, each of which appears there only when it is
     * whole.
     *
     * @param names what each is to be called, by its path in the tree
     * @param durably whether they are to outlast a power cut
     */
    public void checkOutAs(Digest tree, Map<String, String> names, Path into, boolean durably)
            throws IOException {
        try {
            TreeWriter writer =
                    new TreeWriter(
                            into,
                            (file, draft) -> {
                                blobs.copy(file, draft);
                                if (durably) {
                                    Streams.sync(draft);
                                }
                            });
            int found = 0;
            for (Entry.File file : entries(tree)) {
                String name = names.get(file.path());
                if (name != null && TreePaths.isValid(name)) {
                    writer.write(new Entry.File(name, file.runnable(), file.bytes(), file.blob()));
                    found++;
                }
            }
            if (found < names.size()) {
                throw new IOException(
                        "the tree " + tree + " lacks a file that it was said to have");
            }
            if (durably) {
                Streams.sync(into);
            }
        } catch (IOException e) {
            watchers.forEach(Runnable::run);
            throw Failures.inWords(e);
        }
    }

    /** The files of a tree, of which only the list is brought if that is not here. */
    public List<Listed> list(Digest tree, BlobSource source) throws IOException {
        try (Pins.Hold hold = pins.hold(LINGER)) {
            bringManifest(tree, source, hold);
            return entries(tree).stream()
                    .map(file -> new Listed(file.path(), file.bytes(), file.blob()))
                    .toList();
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /**
     * Brings what is missing of a tree. After a failure, the next call goes on from the same byte.
     *
     * @param only the one file or folder to bring, if the tree has it; null for everything
     */
    public void fetch(Digest tree, @Nullable String only, BlobSource source) throws IOException {
        Selection wanted = Selection.of(only);
        try (Pins.Hold hold = pins.hold(LINGER)) {
            bringManifest(tree, source, hold);
            bringFiles(tree, wanted, source, false, hold);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /**
     * Brings what is missing or damaged of a tree, and makes all of it outlast a power cut.
     *
     * @param roomBytes none of its files is brought if they would take more than this
     */
    public void keep(Digest tree, BlobSource source, long roomBytes) throws IOException {
        try (Pins.Hold hold = pins.hold(LINGER)) {
            bringManifest(tree, source, hold);
            long lackingBytes = lackingBytes(tree);
            if (lackingBytes > Math.max(0, roomBytes)) {
                throw new IOException("there is no room for " + lackingBytes + " more bytes");
            }
            bringFiles(tree, Selection.of(null), source, true, hold);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /** Brings one blob if it is missing or damaged, as {@link #fetch} does for those of a tree. */
    public void fetchBlob(Digest blob, BlobSource source) throws IOException {
        fetchBlob(blob, Long.MAX_VALUE, source);
    }

    private void fetchBlob(Digest blob, long maxBytes, BlobSource source) throws IOException {
        try (Pins.Hold hold = pins.hold(LINGER)) {
            hold.add(blob);
            if (!blobs.isIntact(blob)) {
                download(blob, maxBytes, source);
            }
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /** As {@link #keep}, for one blob. */
    public void keepBlob(Digest blob, BlobSource source) throws IOException {
        fetchBlob(blob, source);
        blobs.sync(List.of(blob));
    }

    /**
     * Whether a tree's manifest can be read and every one of its files is here. If so, no sweep
     * takes them for a moment.
     */
    public boolean holds(Digest tree) {
        try (Pins.Hold hold = pins.hold(LINGER)) {
            hold.add(tree);
            try (ManifestReader manifest = read(tree)) {
                for (Entry.File file = manifest.nextFile();
                        file != null;
                        file = manifest.nextFile()) {
                    hold.add(file.blob());
                    if (!blobs.has(file)) {
                        return false;
                    }
                }
            }
            return true;
        } catch (IOException unreadable) {
            return false;
        }
    }

    /**
     * Decides on a sweep, which deletes all but these trees and blobs and what has been used since
     * a moment ago. It returns at once: the caller must run the sweep, and may do so later and on
     * any thread.
     */
    public Sweep sweep(Set<Digest> trees, Set<Digest> singleBlobs) {
        long begunAtNanos = pins.beginSweep();
        return () -> {
            try {
                Set<String> kept = new HashSet<>();
                Stream.concat(trees.stream(), singleBlobs.stream())
                        .forEach(digest -> kept.add(digest.hex()));
                for (Digest tree : trees) {
                    mark(tree, kept);
                }
                for (Path folder : layout.digestFolders()) {
                    deleteAllBut(kept, folder, begunAtNanos);
                }
            } finally {
                pins.endSweep(begunAtNanos);
            }
        };
    }

    /**
     * A manifest that is there but cannot be read ends the sweep, since its files would be taken
     * for waste.
     */
    private void mark(Digest tree, Set<String> kept) throws IOException {
        try (ManifestReader manifest = read(tree)) {
            for (Entry.File file = manifest.nextFile(); file != null; file = manifest.nextFile()) {
                kept.add(file.blob().hex());
            }
        } catch (IOException e) {
            if (blobs.size(tree).isPresent()) {
                throw e;
            }
        }
    }

    private void deleteAllBut(Set<String> kept, Path folder, long begunAtNanos) throws IOException {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, "[0-9a-f]".repeat(Digest.NONE.hex().length()))) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (!kept.contains(name)) {
                    pins.deleteUnlessPinned(new Digest(name), file, begunAtNanos);
                }
            }
        }
    }

    /** Leaves the manifest verified, and safe from sweeps for as long as {@code hold} lasts. */
    private void bringManifest(Digest tree, BlobSource source, Pins.Hold hold) throws IOException {
        hold.add(tree);
        fetchBlob(tree, TreeLimits.MAX_MANIFEST_BYTES, source);
    }

    private long lackingBytes(Digest tree) throws IOException {
        long lackingBytes = 0;
        try (ManifestReader manifest = new ManifestReader(blobs.open(tree, 0))) {
            for (Entry.File file = manifest.nextFile(); file != null; file = manifest.nextFile()) {
                lackingBytes += downloads.lackingBytes(file.blob(), file.bytes());
            }
        }
        return lackingBytes;
    }

    private void bringFiles(
            Digest tree, Selection wanted, BlobSource source, boolean durably, Pins.Hold hold)
            throws IOException {
        Set<Digest> brought = new LinkedHashSet<>();
        try (ManifestReader manifest = new ManifestReader(blobs.open(tree, 0))) {
            for (Entry.File file = manifest.nextFile(); file != null; file = manifest.nextFile()) {
                if (wanted.includes(file) && brought.add(file.blob())) {
                    hold.add(file.blob());
                    if (!blobs.has(file) || (durably && !blobs.isIntact(file.blob()))) {
                        download(file.blob(), file.bytes(), source);
                    }
                }
            }
        }
        if (durably) {
            brought.add(tree);
            blobs.sync(brought);
        }
    }

    private void download(Digest blob, long maxBytes, BlobSource source) throws IOException {
        downloads.bring(blob, maxBytes, (offset, sink) -> source.copy(blob, offset, sink));
    }

    private List<Entry.File> entries(Digest tree) throws IOException {
        List<Entry.File> files = new ArrayList<>();
        try (ManifestReader manifest = read(tree)) {
            for (Entry.File file = manifest.nextFile(); file != null; file = manifest.nextFile()) {
                files.add(file);
            }
        }
        return files;
    }

    private ManifestReader read(Digest tree) throws IOException {
        // Entries are acted on as they stream past, so damage must be found before the first.
        blobs.verify(tree);
        return new ManifestReader(blobs.open(tree, 0));
    }

    /** Lists the entries of a new tree, and holds their blobs. */
    private interface Composer {
        void write(ManifestWriter manifest, Pins.Hold hold) throws IOException;
    }

    /** One file of a tree. */
    public record Listed(String path, long bytes, Digest blob) {}

    /** A sweep that has been decided on. */
    @FunctionalInterface
    public interface Sweep {
        /** Deletes what is not to be kept. */
        void run() throws IOException;
    }
}
