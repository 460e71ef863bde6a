package org.orrery.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;

/** Makes and describes folders. */
final class Fixtures {
    private Fixtures() {}

    /** Runs a script in a folder, which is created if need be, and returns the folder. */
    static Path sh(Path folder, String script) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Process shell =
                new ProcessBuilder("sh", "-ec", script)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(output).isZero();
        return folder;
    }

    /** The text at each path. A folder's path ends in a slash, and a program's in a star. */
    static Map<String, String> listing(Path folder) throws IOException {
        Map<String, String> found = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.skip(1).toList()) {
                String name = folder.relativize(path).toString();
                if (Files.isDirectory(path)) {
                    found.put(name + "/", "");
                } else {
                    found.put(name + (Files.isExecutable(path) ? "*" : ""), Files.readString(path));
                }
            }
        }
        return found;
    }

    static Digest digest(String text) {
        return Digest.of(text.getBytes(UTF_8));
    }

    static BlobSource serving(FileStore store) {
        return (digest, offset, sink) -> {
            try (InputStream in = store.open(digest, offset)) {
                in.transferTo(sink);
            }
        };
    }

    static BlobSource serving(Parcel parcel) {
        return (digest, offset, sink) -> {
            try (InputStream in = parcel.open(digest)) {
                in.skipNBytes(offset);
                in.transferTo(sink);
            }
        };
    }
}
