package org.orrery.node.internal.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The files in which Linux describes itself. Any of them may be missing, or vanish while it is
 * read, and then says nothing.
 */
public record Kernel(Path root) {
    /** That of this machine. */
    public static final Kernel LOCAL = new Kernel(Path.of("/"));

    /** The unit of CPU times in {@code /proc}, on every architecture that Java runs on. */
    static final double TICKS_PER_SECOND = 100;

    /** A file's text without the blanks around it. */
    String text(String path) {
        // A channel would ask for the file's size, which these files do not know.
        try (InputStream in = new FileInputStream(root.resolve(path).toFile())) {
            return new String(in.readAllBytes(), ISO_8859_1).strip();
        } catch (IOException missing) {
            return "";
        }
    }

    /** The number that is all of a file. */
    OptionalLong number(String path) {
        return whole(text(path));
    }

    /** The names in a folder. */
    List<String> names(String folder) {
        String[] names = root.resolve(folder).toFile().list();
        return names == null ? List.of() : List.of(names);
    }

    boolean has(String path) {
        return Files.exists(root.resolve(path));
    }

    Optional<Path> target(String link) {
        try {
            return Optional.of(Files.readSymbolicLink(root.resolve(link)));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    /** The rest of the first line that starts with {@code label}. */
    static String after(String label, String text) {
        return text.lines()
                .filter(line -> line.startsWith(label))
                .findFirst()
                .map(line -> line.substring(label.length()).strip())
                .orElse("");
    }

    /** The first word of a text as a number, if it is one. */
    static OptionalLong whole(String text) {
        try {
            return OptionalLong.of(Long.parseLong(text.split(" ", 2)[0]));
        } catch (NumberFormatException other) {
            return OptionalLong.empty();
        }
    }
}
