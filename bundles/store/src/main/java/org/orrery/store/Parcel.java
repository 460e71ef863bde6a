package org.orrery.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.store.internal.CheckedInput;
import org.orrery.store.internal.Entry;
import org.orrery.store.internal.Failures;
import org.orrery.store.internal.ManifestWriter;
import org.orrery.store.internal.TreePaths;
import org.orrery.store.internal.TreeScanner;

/** A submitter's file or folder as a tree, ready to be sent from where it lies. */
public final class Parcel {
    private record Original(Path path, long bytes) {}

    private final Content content;
    private final byte[] manifest;
    private final Map<Digest, Original> originals;

    private Parcel(Content content, byte[] manifest, Map<Digest, Original> originals) {
        this.content = content;
        this.manifest = manifest;
        this.originals = originals;
    }

    /**
     * Hashes a file or folder, following symbolic links wherever they lead.
     *
     * @param name its relative path in the tree; {@code .} makes a folder the tree itself
     */
    public static Parcel of(String name, Path source) throws IOException {
        String path = TreePaths.tidy(name);
        if (path.isEmpty() ? !Files.isDirectory(source) : !TreePaths.isValid(path)) {
            throw new IOException("'" + name + "' is not a path inside the task's folder");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Map<Digest, Original> originals = new LinkedHashMap<>();
        try (ManifestWriter manifest = new ManifestWriter(bytes)) {
            for (String folder : TreePaths.ancestors(path)) {
                manifest.add(new Entry.Folder(folder));
            }
            TreeScanner.scan(
                    source,
                    path,
                    (entry, file) -> {
                        manifest.add(entry);
                        if (entry instanceof Entry.File found) {
                            originals.putIfAbsent(found.blob(), new Original(file, found.bytes()));
                        }
                    });
            Content content = manifest.finish();
            return new Parcel(content, bytes.toByteArray(), originals);
        }
    }

    /** The tree. */
    public Content content() {
        return content;
    }

    /** Every blob of the tree, the manifest last. */
    public Set<Digest> blobs() {
        Set<Digest> all = new LinkedHashSet<>(originals.keySet());
        all.add(content.digest());
        return Collections.unmodifiableSet(all);
    }

    /** The size in bytes of one of the {@link #blobs}. */
    public long size(Digest blob) {
        return blob.equals(content.digest()) ? manifest.length : original(blob).bytes();
    }

    /** Reads one of the {@link #blobs}. The stream fails if the file changed after hashing. */
    public InputStream open(Digest blob) throws IOException {
        if (blob.equals(content.digest())) {
            return new ByteArrayInputStream(manifest);
        }
        Original original = original(blob);
        try {
            return new CheckedInput(
                    Files.newInputStream(original.path()),
                    blob,
                    original.bytes(),
                    () -> new IOException(original.path() + " changed while it was being sent"));
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    private Original original(Digest blob) {
        Original original = originals.get(blob);
        if (original == null) {
            throw new IllegalArgumentException(blob + " is not in this parcel");
        }
        return original;
    }
}
