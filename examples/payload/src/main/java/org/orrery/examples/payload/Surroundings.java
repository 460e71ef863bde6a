package org.orrery.examples.payload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What Orrery gives a task: its folders, and its variables. */
record Surroundings(Path in, Path out, Map<String, String> environment) {
    int rank() {
        return Integer.parseInt(environment.getOrDefault("ORRERY_RANK", "0"));
    }

    int size() {
        return Integer.parseInt(environment.getOrDefault("ORRERY_SIZE", "1"));
    }

    Optional<Path> path(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(Path::of);
    }

    /** The run's items, in the same order for every member of a gang. */
    List<Path> items() throws IOException {
        try (Stream<Path> files = Files.walk(in)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Those that fall to this member. */
    List<Path> share() throws IOException {
        List<Path> items = items();
        return IntStream.range(0, items.size())
                .filter(at -> at % size() == rank())
                .mapToObj(items::get)
                .toList();
    }

    void raise(String event) throws IOException {
        for (Path events : path("ORRERY_EVENTS").stream().toList()) {
            Files.write(
                    events, List.of(event), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    /** What this member's FPGA makes of some bytes, if it holds one. */
    Optional<byte[]> throughFpga(byte[] input) throws IOException, InterruptedException {
        Path port = path("ORRERY_DEVICE").orElse(null);
        if (port == null) {
            return Optional.empty();
        }
        Path file = Files.write(out.resolveSibling("to-fpga"), input);
        Process board =
                new ProcessBuilder(port.toString())
                        .redirectInput(file.toFile())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
        byte[] output = board.getInputStream().readAllBytes();
        if (board.waitFor() != 0) {
            throw new IOException("the FPGA's port ended with status " + board.exitValue());
        }
        return Optional.of(output);
    }
}
