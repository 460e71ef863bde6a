package org.orrery.upgrade.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;

/**
 * The files that patches name, under their digests. The node's store is no place for them, since it
 * may be what is broken.
 */
final class Shelf {
    private final Path folder;

    Shelf(Path folder) {
        this.folder = folder;
    }

    /** Closes the stream. */
    Digest put(InputStream bytes) throws IOException {
        Path draft = Files.createDirectories(folder).resolve("draft");
        try (DigestInputStream hashed = new DigestInputStream(bytes, Digest.newHash())) {
            Files.copy(hashed, draft, StandardCopyOption.REPLACE_EXISTING);
            Digest digest = Digest.of(hashed.getMessageDigest());
            Files.move(draft, path(digest), StandardCopyOption.ATOMIC_MOVE);
            return digest;
        }
    }

    Path path(Digest digest) {
        return folder.resolve(digest.hex());
    }

    void keepOnly(Set<Digest> wanted) throws IOException {
        Set<Path> kept = wanted.stream().map(this::path).collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.filter(each -> !kept.contains(each)).toList()) {
                Files.delete(file);
            }
        }
    }
}
