package org.orrery.commands.internal.local;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.orrery.commands.internal.base.Failure;

/** The distribution's link profiles, each of which sets periods and patience together. */
public final class LinkProfiles {
    /** The one that a cluster has unless it is given another. */
    public static final String LAN = "lan";

    private static final String SUFFIX = ".properties";

    private final Path folder;

    public LinkProfiles(Path home) {
        folder = home.resolve("etc/links");
    }

    /** Returns a name if it is a profile's. */
    public String require(String name) throws IOException {
        List<String> names;
        try (Stream<Path> files = Files.list(folder)) {
            names =
                    files.map(file -> String.valueOf(file.getFileName()))
                            .filter(file -> file.matches("[a-z0-9-]+\\" + SUFFIX))
                            .map(file -> file.replace(SUFFIX, ""))
                            .sorted()
                            .toList();
        }
        if (!names.contains(name)) {
            throw Failure.badInput(
                    "there is no link profile '"
                            + name
                            + "' in "
                            + folder
                            + "; there are "
                            + String.join(", ", names));
        }
        return name;
    }

    /** How many times longer a profile's period is than that of {@link #LAN}, and at least 1. */
    double slowness(String name) throws IOException {
        return name.equals(LAN)
                ? 1
                : Math.max(1, periodSeconds(require(name)) / periodSeconds(LAN));
    }

    private double periodSeconds(String name) throws IOException {
        Path file = folder.resolve(name + SUFFIX);
        Properties profile = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            profile.load(in);
            return Double.parseDouble(profile.getProperty("link.periodSeconds", ""));
        } catch (IllegalArgumentException e) {
            throw Failure.badInput(file + ": link.periodSeconds must be a number");
        }
    }
}
