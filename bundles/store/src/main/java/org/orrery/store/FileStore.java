package org.orrery.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.store.internal.BlobFolder;
import org.orrery.store.internal.Downloads;
import org.orrery.store.internal.Entry;
import org.orrery.store.internal.Failures;
import org.orrery.store.internal.ManifestReader;
import org.orrery.store.internal.ManifestWriter;
import org.orrery.store.internal.Selection;
import org.orrery.store.internal.StoreLayout;
import org.orrery.store.internal.TreeScanner;
import org.orrery.store.internal.TreeWriter;

/**
 * A node's blobs and trees, in one folder that no other store uses at the same time.
 *
 * <p>Any thread may call any method. Whatever moves files stops with an {@link
 * java.io.InterruptedIOException} when its thread is interrupted, and leaves the thread so.
 *
 * <p>Only {@link #put} syncs, because a sync between tasks would slow every chain. A blob that a
 * power cut or the disk has damaged is dropped by the first read of all of it, which then fails.
 */
public final class FileStore implements Blobs {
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
        blobs = new BlobFolder(layout);
        downloads = new Downloads(layout, blobs);
    }

    @Override
    public OptionalLong size(Digest digest) throws IOException {
        return blobs.size(digest);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        return blobs.open(digest, offset);
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        try {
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
        Path draft = layout.newTemporary();
        try {
            Content content;
            try (ManifestWriter manifest = new ManifestWriter(Files.newOutputStream(draft))) {
                TreeScanner.scanOutput(
                        folder,
                        boundary,
                        (entry, file) -> {
                            manifest.add(entry);
                            if (entry instanceof Entry.File stored) {
                                blobs.adopt(stored, file);
                            }
                        });
                content = manifest.finish();
            }
            blobs.admit(content.digest(), draft);
            return content;
        } catch (IOException e) {
            throw Failures.inWords(e);
        } finally {
            Files.deleteIfExists(draft);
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
            throw Failures.inWords(e);
        }
        if (!found) {
            throw new FileNotFoundException("the output has no file or folder '" + only + "'");
        }
    }

    /**
     * Brings what is missing of a tree. After a failure, the next call goes on from the same byte.
     *
     * @param only the one file or folder to bring, if the tree has it; null for everything
     */
    public void fetch(Digest tree, @Nullable String only, BlobSource source) throws IOException {
        Selection wanted = Selection.of(only);
        try {
            if (!isIntact(tree)) {
                downloads.bring(tree, ManifestReader.MAX_BYTES, source);
            }
            try (ManifestReader manifest = new ManifestReader(blobs.open(tree, 0))) {
                for (Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
                    if (entry instanceof Entry.File file
                            && wanted.includes(file)
                            && !blobs.has(file)) {
                        downloads.bring(file.blob(), file.bytes(), source);
                    }
                }
            }
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /** Brings one blob if it is missing, as {@link #fetch} does for those of a tree. */
    public void fetchBlob(Digest blob, BlobSource source) throws IOException {
        try {
            downloads.bring(blob, Long.MAX_VALUE, source);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /** Whether a tree's manifest can be read and every one of its files is here. */
    public boolean holds(Digest tree) {
        try (ManifestReader manifest = read(tree)) {
            for (Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
                if (entry instanceof Entry.File file && !blobs.has(file)) {
                    return false;
                }
            }
            return true;
        } catch (IOException unreadable) {
            return false;
        }
    }

    private boolean isIntact(Digest blob) {
        try {
            blobs.verify(blob);
            return true;
        } catch (IOException missingOrDropped) {
            return false;
        }
    }

    private ManifestReader read(Digest tree) throws IOException {
        // Entries are acted on as they stream past, so damage must be found before the first.
        blobs.verify(tree);
        return new ManifestReader(blobs.open(tree, 0));
    }
}
