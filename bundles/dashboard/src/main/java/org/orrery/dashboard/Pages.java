package org.orrery.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of the dashboard, all of which are in this bundle. */
public final class Pages {
    /**
     * No text of a user's can become a script, a style or a request elsewhere, even if it were
     * taken for markup.
     */
    public static final String POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private static final Pattern NAME = Pattern.compile("(?:[\\w-]+/)*[\\w-]+(?:\\.min)?\\.(\\w+)");
    private static final Map<String, String> TYPES =
            Map.of(
                    "html",
                    "text/html",
                    "js",
                    "text/javascript",
                    "css",
                    "text/css",
                    "svg",
                    "image/svg+xml");

    private Pages() {}

    /** One file, by its path below the dashboard's own. */
    public static Optional<Page> find(String path) throws IOException {
        Matcher name = NAME.matcher(path);
        String type = name.matches() ? TYPES.get(name.group(1)) : null;
        if (type == null) {
            return Optional.empty();
        }
        try (InputStream bytes = Pages.class.getResourceAsStream("pages/" + path)) {
            return bytes == null
                    ? Optional.empty()
                    : Optional.of(
                            new Page(
                                    type + ";charset=utf-8",
                                    new String(bytes.readAllBytes(), UTF_8)));
        }
    }

    /** A file, with its media type. */
    public record Page(String type, String text) {}
}
