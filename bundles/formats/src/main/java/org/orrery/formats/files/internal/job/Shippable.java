package org.orrery.formats.files.internal.job;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Limit;

/** Checks that a file or folder can be shipped, while the line that names it is still at hand. */
final class Shippable {
    /** A file's paths, digest and line in a manifest, which are kept until the job is sent. */
    private static final int BYTES_PER_FILE = 400;

    /** What else is kept for an entry, which becomes a tree of its own. */
    private static final int BYTES_PER_ENTRY = 600;

    /** More neighbours than this are not searched for a name like a missing one. */
    private static final int MAX_NEIGHBOURS = 10_000;

    private record Checked(Path source, Path boundary) {}

    private final Heap heap;
    private final Map<Checked, Path> realPaths = new HashMap<>();
    private long count;

    Shippable(Heap heap) {
        this.heap = heap;
    }

    /**
     * The real path of {@code source}, all of which is readable and lies within {@code boundary}.
     */
    Path realPath(Path source, Path boundary, Field entry) throws BadInput {
        Checked checked = new Checked(source, boundary);
        Path realPath = realPaths.get(checked);
        if (realPath == null) {
            realPath = check(source, boundary, entry);
            realPaths.put(checked, realPath);
        }
        return realPath;
    }

    private Path check(Path source, Path boundary, Field entry) throws BadInput {
        try {
            Survey survey = new Survey(boundary, Limit.SHIPPED.most() - count);
            Path realPath = survey.follow(source);
            if (!Files.isRegularFile(realPath) && !Files.isDirectory(realPath)) {
                throw refusal(entry, source.toString(), "not a regular file or a folder");
            }
            long files = survey.count(realPath);
            count += files;
            Limit.SHIPPED.require(count, "the job", entry.place());
            heap.claim(BYTES_PER_ENTRY + files * BYTES_PER_FILE, entry.place());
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

    private static String similarNeighbour(Path missing) {
        String name = String.valueOf(missing.getFileName());
        try (Stream<Path> neighbours = Files.list(missing.resolveSibling(""))) {
            return Suggestions.hint(
                    name,
                    neighbours
                            .limit(MAX_NEIGHBOURS)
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
