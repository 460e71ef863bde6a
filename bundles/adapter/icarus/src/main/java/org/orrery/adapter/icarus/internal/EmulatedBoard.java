package org.orrery.adapter.icarus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.orrery.api.model.Digest;

/**
 * One board. Its configuration memory is two files: the compiled design, and a byte that says which
 * output pins are inverted. A running design obeys the second as it changes, so an upset there
 * spoils its output at once.
 */
final class EmulatedBoard {
    private static final String DESIGN = "design.vvp";
    private static final String PINS = "pins";
    private static final String HARNESS = "board.v";

    private static final long COMPILE_LIMIT_SECONDS = 60;
    private static final int COMPLAINTS_SHOWN = 5;

    private final Path folder;

    /** What each file of the configuration memory should hold. */
    private volatile Map<String, Digest> expected = Map.of();

    EmulatedBoard(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        put(HARNESS, resource(HARNESS));
        put("port", resource("port.sh"));
        // A wrapper may run tasks as another user.
        Files.setPosixFilePermissions(port(), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** The program by which a task streams bytes through the design. */
    Path port() {
        return folder.resolve("port");
    }

    void load(Path source) throws IOException, InterruptedException {
        Map<String, byte[]> memory = Map.of(DESIGN, compile(source), PINS, "00\n".getBytes(UTF_8));
        Map<String, Digest> digests = new TreeMap<>();
        for (Map.Entry<String, byte[]> file : memory.entrySet()) {
            put(file.getKey(), file.getValue());
            digests.put(file.getKey(), Digest.of(file.getValue()));
        }
        expected = digests;
    }

    /** Where the configuration memory differs from what was loaded, if it does. */
    Optional<String> readBack() throws IOException {
        for (Map.Entry<String, Digest> each : expected.entrySet()) {
            Path file = folder.resolve(each.getKey());
            if (!Files.exists(file)
                    || !Digest.of(Files.readAllBytes(file)).equals(each.getValue())) {
                return Optional.of(
                        "the readback of " + each.getKey() + " differs from what was loaded");
            }
        }
        return Optional.empty();
    }

    private byte[] compile(Path source) throws IOException, InterruptedException {
        Path compiled = folder.resolve("compiled");
        Path log = folder.resolve("compiler.log");
        // From the source's own folder, so that complaints name it as the user does.
        Process compiler =
                new ProcessBuilder(
                                "iverilog",
                                "-g2012",
                                "-s",
                                "orrery_board",
                                "-o",
                                compiled.toString(),
                                "./" + source.getFileName(),
                                folder.resolve(HARNESS).toString())
                        .directory(source.toAbsolutePath().resolveSibling("").toFile())
                        .redirectInput(new File("/dev/null"))
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
        try {
            if (!compiler.waitFor(COMPILE_LIMIT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException(
                        source.getFileName()
                                + " did not compile within "
                                + COMPILE_LIMIT_SECONDS
                                + " s");
            }
        } finally {
            compiler.descendants().forEach(ProcessHandle::destroyForcibly);
            compiler.destroyForcibly();
        }
        if (compiler.exitValue() != 0) {
            String complaints =
                    new String(Files.readAllBytes(log), UTF_8)
                            .replace(folder + "/", "")
                            .lines()
                            .map(String::strip)
                            .limit(COMPLAINTS_SHOWN)
                            .collect(Collectors.joining("; "));
            throw new IOException(
                    source.getFileName()
                            + " is not Verilog with a module 'top' that fits the board: "
                            + complaints);
        }
        return Files.readAllBytes(compiled);
    }

    /** A design that is running sees the old file or the new one. */
    private void put(String name, byte[] bytes) throws IOException {
        Files.move(
                Files.write(folder.resolve("draft"), bytes),
                folder.resolve(name),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = requireNonNull(EmulatedBoard.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
