package org.orrery.formats.files.internal.job;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.orrery.formats.files.internal.syntax.Limit;

/**
 * Goes through a file or folder as it will be packed, with its links followed. A folder is visited
 * once however many links lead to it, since a few can stand for billions of files.
 */
final class Survey {
    private final Path boundary;
    private final long most;
    private final Map<Path, Long> countsByFolder = new HashMap<>();
    private final Set<Path> openFolders = new HashSet<>();

    /**
     * Prepares a survey.
     *
     * @param boundary the folder that no link may lead out of
     * @param most how many files and folders are worth counting
     */
    Survey(Path boundary, long most) throws IOException {
        this.boundary = boundary.toRealPath();
        this.most = most;
    }

    /** Where a path really leads, unless that is outside. */
    Path follow(Path path) throws IOException {
        Path realPath = path.toRealPath();
        if (!realPath.startsWith(boundary)) {
            throw fault(
                    path,
                    "a symbolic link leads to "
                            + quote(realPath.toString())
                            + ", outside the job file's folder; to ship that, name it in a parameter");
        }
        return realPath;
    }

    /**
     * How many files and folders a real path comes to, or some number past the most. All that are
     * counted are readable.
     */
    long count(Path realPath) throws IOException {
        return count(realPath, 0);
    }

    private long count(Path path, int shippedLength) throws IOException {
        BasicFileAttributes attributes =
                Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (attributes.isSymbolicLink()) {
            return count(follow(path), shippedLength);
        }
        if (shippedLength > Limit.PATH.most()) {
            throw fault(path, "it would be shipped under too long a path");
        }
        if (!Files.isReadable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        if (!attributes.isDirectory()) {
            return 1;
        }
        Long known = countsByFolder.get(path);
        return known == null ? countFolder(path, shippedLength) : known;
    }

    private long countFolder(Path folder, int shippedLength) throws IOException {
        if (!openFolders.add(folder)) {
            throw fault(folder, "symbolic links make a loop, in which this folder holds itself");
        }
        long count = 1;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Iterator<Path> rest = children.iterator(); count <= most && rest.hasNext(); ) {
                Path child = rest.next();
                count +=
                        count(
                                child,
                                shippedLength + 1 + String.valueOf(child.getFileName()).length());
            }
        } catch (DirectoryIteratorException e) {
            throw fault(folder, "the folder cannot be listed");
        }
        openFolders.remove(folder);
        countsByFolder.put(folder, count);
        return count;
    }

    private static IOException fault(Path path, String reason) {
        return new FileSystemException(path.toString(), null, reason);
    }
}
