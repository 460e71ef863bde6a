package org.orrery.formats.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.orrery.formats.files.kinds.TraceFile;
import org.orrery.formats.files.kinds.UserFile;

/**
 * Reads files in a JVM of its own, which has little heap and, like a node, ends if that runs out.
 */
public final class SmallHeap {
    private SmallHeap() {}

    /** For each file its refusal, or the word "read". */
    static List<String> read(List<String> files) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Xmx32m",
                                "-XX:+UseSerialGC",
                                "-XX:+ExitOnOutOfMemoryError",
                                "-cp",
                                System.getProperty("java.class.path"),
                                SmallHeap.class.getName()));
        command.addAll(files);
        Process java =
                new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.waitFor()).as(output).isZero();
        return output.lines().toList();
    }

    public static void main(String[] files) {
        for (String name : files) {
            Path file = Path.of(name);
            try {
                if (TraceFile.isNamedAsOne(file)) {
                    TraceFile.read(file);
                } else {
                    UserFile.read(file, Map.of());
                }
                System.out.println("read");
            } catch (BadInput e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
