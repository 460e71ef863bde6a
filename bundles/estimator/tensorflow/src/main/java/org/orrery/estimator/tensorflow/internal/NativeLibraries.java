package org.orrery.estimator.tensorflow.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bytedeco.javacpp.Loader;

/**
 * Loads TensorFlow from the distribution, where all nodes share one copy on disk and in memory.
 * Left to itself, JavaCPP would unpack it into the user's home.
 */
public final class NativeLibraries {
    private static final String FOLDER_PROPERTY = "orrery.tensorflow.libraries";
    private static final String BINDING = "libjnitensorflow.so";

    private static boolean loaded;

    private NativeLibraries() {}

    /** Does nothing once it has succeeded. */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        Path folder = Path.of(System.getProperty(FOLDER_PROPERTY, "")).toAbsolutePath();
        if (!Files.isRegularFile(folder.resolve(BINDING))) {
            throw new IllegalStateException(
                    "TensorFlow's libraries are not in " + folder + " (-D" + FOLDER_PROPERTY + ")");
        }
        try {
            requireAvx(Files.readString(Path.of("/proc/cpuinfo"), ISO_8859_1));
            if (Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains(BINDING)) {
                loadCopyOf(folder.resolve(BINDING));
            } else {
                loadFrom(folder);
            }
        } catch (IOException | LinkageError e) {
            throw new IllegalStateException(
                    "TensorFlow cannot be loaded from " + folder + ": " + e.getMessage(), e);
        }
        loaded = true;
    }

    /**
     * On an x86 without it, loading the libraries ends the whole process, and throws nothing. Other
     * architectures have no line of flags.
     */
    static void requireAvx(String cpuinfo) {
        if (cpuinfo.lines()
                .filter(line -> line.startsWith("flags"))
                .anyMatch(line -> !List.of(line.split("\\s+", -1)).contains("avx"))) {
            throw new IllegalStateException(
                    "TensorFlow needs a processor with AVX, and this has none");
        }
    }

    /**
     * For this bundle's second life in one JVM, which never lets two class loaders have one file.
     * The binding is small, and finds the large libraries already in memory. They are never
     * unloaded, since JavaCPP's thread keeps the first class loader alive.
     */
    private static void loadCopyOf(Path binding) throws IOException {
        Path folder = Files.createTempDirectory("tensorflow");
        try {
            Files.copy(binding, folder.resolve(BINDING));
            loadFrom(folder);
        } finally {
            Files.deleteIfExists(folder.resolve(BINDING));
            Files.delete(folder);
        }
    }

    private static void loadFrom(Path folder) {
        System.setProperty("org.bytedeco.javacpp.cacheLibraries", "false");
        // It would refuse to allocate once the whole process is four times the size of its heap.
        System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
        Loader.loadProperties().setProperty("platform.linkpath", folder.toString());
        Loader.load(org.tensorflow.internal.c_api.global.tensorflow.class);
    }
}
