package org.orrery.node.internal.machine;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the files that processes have open for writing. Only root sees those of other users. */
public final class Writers {
    private static final Path PROC = Path.of("/proc");

    private Writers() {}

    /** The names of those that lie directly in a folder. */
    public static Set<String> in(Path folder) throws IOException {
        Path real = folder.toRealPath();
        Set<String> names = new HashSet<>();
        try (DirectoryStream<Path> processes = Files.newDirectoryStream(PROC, "[0-9]*")) {
            for (Path process : processes) {
                for (String descriptor :
                        Objects.requireNonNullElse(
                                process.resolve("fd").toFile().list(), new String[0])) {
                    written(process.resolve("fd").resolve(descriptor), real).ifPresent(names::add);
                }
            }
        }
        return names;
    }

    /** The permissions of a descriptor's link are the mode in which it was opened. */
    private static Optional<String> written(Path link, Path folder) {
        try {
            Path file = Files.readSymbolicLink(link);
            return folder.equals(file.getParent())
                            && Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                                    .contains(PosixFilePermission.OWNER_WRITE)
                    ? Optional.of(String.valueOf(file.getFileName()))
                    : Optional.empty();
        } catch (IOException closedMeanwhile) {
            return Optional.empty();
        }
    }
}
