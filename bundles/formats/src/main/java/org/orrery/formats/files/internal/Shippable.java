package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.Quoting.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.stream.Stream;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;

/** Checks that a file or folder can be shipped, while the line that names it is still at hand. */
final class Shippable {
    private Shippable() {}

    /** The real path of {@code source}, all of which is readable. */
    static Path realPath(Path source, Field entry) throws BadInput {
        try {
            Path realPath = source.toRealPath();
            if (!Files.isRegularFile(realPath) && !Files.isDirectory(realPath)) {
                throw refusal(entry, source.toString(), "not a regular file or a folder");
            }
            requireReadable(realPath);
            return realPath;
        } catch (IOException e) {
            String culprit =
                    e instanceof FileSystemException fault && fault.getFile() != null
                            ? fault.getFile()
                            : source.toString();
            String hint = e instanceof NoSuchFileException ? similarNeighbour(source) : "";
            throw refusal(entry, culprit, FileFaults.reason(e) + hint);
        }
    }

    private static void requireReadable(Path root) throws IOException {
        Files.walkFileTree(
                root,
                new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                            throws IOException {
                        if (attributes.isRegularFile() && !Files.isReadable(file)) {
                            throw new AccessDeniedException(file.toString());
                        }
                        return FileVisitResult.CONTINUE;
                    }
                });
    }

    private static String similarNeighbour(Path missing) {
        String name = String.valueOf(missing.getFileName());
        try (Stream<Path> neighbours = Files.list(missing.resolveSibling(""))) {
            return Suggestions.hint(
                    name,
                    neighbours
                            .map(path -> String.valueOf(path.getFileName()))
                            .filter(other -> !other.equals(name))
                            .toList());
        } catch (IOException | UncheckedIOException noFolderEither) {
            return "";
        }
    }

    private static BadInput refusal(Field entry, String path, String reason) {
        return entry.refusal(
                "cannot ship " + quote(path) + " for " + entry.label() + ": " + reason);
    }
}
