package org.orrery.upgrade.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a {@code .cfg} file.
 *
 * @param value as it is written, with its {@code ${...}}; null if there is no such line
 */
record Setting(String pid, String key, @Nullable String value) {
    private static final Pattern FILE = Pattern.compile("(?:.*/)?(\\w[\\w.~-]*)\\.cfg");

    /** With the no-break spaces that come along from a web page. */
    private static final Pattern PADDING = Pattern.compile("^\\h+|\\h+$");

    /** Whether an entry of a jar holds settings. */
    static boolean areIn(String path) {
        return FILE.matcher(path).matches();
    }

    /** Those of such an entry, whose stream is then closed. */
    static List<Setting> read(String path, InputStream bytes) throws IOException {
        Properties lines = new Properties();
        try (bytes) {
            lines.load(
                    new StringReader(
                            new String(bytes.readAllBytes(), UTF_8).replace("\uFEFF", "")));
        } catch (IllegalArgumentException e) {
            throw new IOException(path + " cannot be read: " + e.getMessage(), e);
        }
        String pid = FILE.matcher(path).replaceFirst("$1");
        return lines.stringPropertyNames().stream()
                .sorted()
                .map(
                        key ->
                                new Setting(
                                        pid,
                                        key,
                                        PADDING.matcher(lines.getProperty(key)).replaceAll("")))
                .toList();
    }

    /** Whether it is Orrery's own, and so in a file that outlasts Karaf's cache. */
    boolean isOrrerys() {
        return pid.startsWith("org.orrery.");
    }
}
