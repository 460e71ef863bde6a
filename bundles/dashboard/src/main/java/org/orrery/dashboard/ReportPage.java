package org.orrery.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.formats.wire.Json;

/** A chart as one page that needs no other file. It draws by the dashboard's own scripts. */
public final class ReportPage {
    private static final String ENTRY = "report.js";
    private static final Pattern IMPORT =
            Pattern.compile("(?<=\\bfrom|\\bimport) ?\"(\\.\\.?/[^\"]+)\"");
    private static final Pattern SLOT = Pattern.compile("<!-- (\\w+) -->");

    private ReportPage() {}

    /** The page's text. */
    public static String of(Chart chart) throws IOException {
        Map<String, String> modules = new TreeMap<>();
        include(ENTRY, modules);
        Map<String, String> parts =
                Map.of(
                        "style", "<style>\n" + text("style.css") + "</style>",
                        "chart",
                                "<script id=\"chart\" type=\"application/json\">"
                                        + inScript(chart)
                                        + "</script>",
                        "scripts",
                                "<script>\n"
                                        + text("lib/d3/d3.min.js")
                                        + "</script>\n<script type=\"importmap\">"
                                        + inScript(Map.of("imports", modules))
                                        + "</script>\n<script type=\"module\">import \""
                                        + ENTRY
                                        + "\";</script>");
        return SLOT.matcher(text("report.html"))
                .replaceAll(
                        slot -> Matcher.quoteReplacement(requireNonNull(parts.get(slot.group(1)))));
    }

    /**
     * Makes a module and all that it imports into addresses of data. Those have no folder, so
     * imports go by name.
     */
    private static void include(String path, Map<String, String> modules) throws IOException {
        if (modules.containsKey(path)) {
            return;
        }
        List<String> imported = new ArrayList<>();
        String source =
                IMPORT.matcher(text(path))
                        .replaceAll(
                                relative -> {
                                    imported.add(
                                            URI.create(path).resolve(relative.group(1)).toString());
                                    return "\"" + imported.get(imported.size() - 1) + "\"";
                                });
        modules.put(
                path,
                "data:text/javascript;base64,"
                        + Base64.getEncoder().encodeToString(source.getBytes(UTF_8)));
        for (String other : imported) {
            include(other, modules);
        }
    }

    /**
     * Only a {@code <} can end a script's element early, and in JSON each stands within a string.
     */
    private static String inScript(Object value) {
        return new String(Json.bytes(value), UTF_8).replace("<", "\\u003c");
    }

    private static String text(String path) throws IOException {
        return Pages.find(path).orElseThrow().text();
    }
}
