package org.orrery.api.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What machine this is. */
public final class Platform {
    /** The JVM and {@code uname} name architectures differently, and users know either. */
    private static final Map<String, String> ALIASES =
            Map.of("amd64", "x86_64", "x86_64", "amd64", "aarch64", "arm64");

    private static volatile @Nullable String boot;

    private Platform() {}

    /** The labels that a node on this machine gives itself: its system and its architecture. */
    public static Set<String> labels() {
        return labels(System.getProperty("os.name"), System.getProperty("os.arch"));
    }

    /** Those of another machine, whose system and architecture go by these names. */
    public static Set<String> labels(String system, String architecture) {
        return Set.copyOf(
                List.of(
                        system.toLowerCase(Locale.ROOT),
                        architecture,
                        ALIASES.getOrDefault(architecture, architecture)));
    }

    /** A name for the time from this machine's last start to its next. */
    public static String boot() throws IOException {
        String known = boot;
        if (known == null) {
            known = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
            boot = known;
        }
        return known;
    }
}
