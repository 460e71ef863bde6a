package org.orrery.commands.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;

/** A file that a command is to write. It is checked before any work is spent. */
public final class OutFile {
    private final Path path;
    private final String option;

    public OutFile(Path path, String option) throws Failure {
        this.path = path;
        this.option = option;
        if (Files.isDirectory(path)) {
            throw refusal("it is a folder");
        }
        Optional<String> fault =
                Files.exists(path)
                        ? Optional.of("it may not be written to")
                                .filter(any -> !Files.isWritable(path))
                        : whyNoFolder(path.toAbsolutePath().resolveSibling(""));
        if (fault.isPresent()) {
            throw refusal(fault.get());
        }
    }

    /** Why a folder could not be made and written to, if it could not. */
    public static Optional<String> whyNoFolder(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            return Optional.of(existing + " is not a folder");
        }
        return Files.isWritable(existing)
                ? Optional.empty()
                : Optional.of(existing + " may not be written to");
    }

    /** Refuses to take the place of a file that the command reads. */
    public OutFile apartFrom(@Nullable Path input) throws IOException {
        if (input != null
                && Files.exists(path)
                && Files.exists(input)
                && Files.isSameFile(path, input)) {
            throw refusal("that is a file that this command reads");
        }
        return this;
    }

    public Path path() {
        return path;
    }

    public void write(String text) throws IOException {
        Files.createDirectories(path.toAbsolutePath().resolveSibling(""));
        Files.writeString(path, text);
    }

    private Failure refusal(String cause) {
        return Failure.badInput(option + " cannot be " + path + ": " + cause);
    }
}
