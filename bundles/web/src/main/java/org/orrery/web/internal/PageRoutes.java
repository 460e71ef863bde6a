package org.orrery.web.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import org.orrery.dashboard.Pages;
import org.orrery.protocol.cluster.Refusal;

/** The routes that serve this node's own files: the dashboard, and the description of the API. */
final class PageRoutes {
    private PageRoutes() {}

    static void home(Matcher path, Exchange exchange) {
        exchange.refer("ui/");
    }

    static void page(Matcher path, Exchange exchange) throws Refusal, IOException {
        String name = path.group(1).isEmpty() ? "index.html" : path.group(1);
        Pages.Page page =
                Pages.find(name)
                        .orElseThrow(
                                () ->
                                        new Refusal(
                                                Refusal.Kind.UNKNOWN,
                                                "the dashboard has no " + name));
        exchange.send(page.type(), out -> out.write(page.text().getBytes(UTF_8)));
    }

    static void description(Matcher path, Exchange exchange) throws IOException {
        try (InputStream yaml =
                requireNonNull(PageRoutes.class.getResourceAsStream("openapi.yaml"))) {
            exchange.send("application/yaml", yaml::transferTo);
        }
    }
}
