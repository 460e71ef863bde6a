package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.RandomHex;
import org.orrery.commands.internal.base.Text;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.ApiBodies.Failure.Kind;
import org.orrery.formats.wire.Json;
import org.orrery.security.Hosts;

/**
 * Lets a browser on this machine reach a cluster. A browser has neither the credential nor the
 * cluster's authority, and would lose the page with the node that served it.
 *
 * <p>It listens on loopback, below a path that is a secret. A cookie would go to every other port
 * of this machine as well, and come with any site's requests.
 */
public final class Gateway implements AutoCloseable {
    private static final int SECRET_BYTES = 16;
    private static final int THREADS = 16;

    /** A body is kept until some mapper has taken it. */
    private static final int HEAP_PER_BODY_BYTE = 8;

    private static final List<String> ANSWER_HEADERS =
            List.of(
                    "Content-Type",
                    "Content-Encoding",
                    "Content-Security-Policy",
                    "Location",
                    "Allow",
                    "Retry-After");

    private final Http http;
    private final Http nodes;
    private final MapperLine line;
    private final String root;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

    /** Starts to listen, on any free port if {@code port} is 0. */
    Gateway(Http http, Http nodes, MapperLine line, int port) throws IOException {
        this.nodes = nodes;
        this.http = http;
        // The page says that its data is stale, and asks again.
        this.line =
                line.with(
                        reason -> {
                            throw Failure.noCluster("no mapper answers");
                        });

        root = "/" + RandomHex.of(SECRET_BYTES) + "/";
        server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** The dashboard's address. Whoever knows it can do all that the credential allows. */
    public String url() {
        return "http://"
                + Hosts.of(server.getAddress().getAddress())
                + ":"
                + server.getAddress().getPort()
                + root
                + "ui/";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /**
     * An answer that breaks off is left unclosed, so that the browser does not take it for whole.
     */
    private void serve(HttpExchange browser) throws IOException {
        Headers headers = browser.getResponseHeaders();
        headers.set("Referrer-Policy", "no-referrer");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        String target = browser.getRequestURI().toString();
        if (target.length() < root.length()
                || !MessageDigest.isEqual(
                        target.substring(0, root.length()).getBytes(UTF_8), root.getBytes(UTF_8))) {
            refuse(browser, Kind.FORBIDDEN, "open the address that 'orrery ui' printed, whole");
            return;
        }
        int mostBytes =
                (int)
                        Math.min(
                                Integer.MAX_VALUE / 2,
                                Runtime.getRuntime().maxMemory() / HEAP_PER_BODY_BYTE);
        byte[] body = browser.getRequestBody().readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            refuse(
                    browser,
                    Kind.TOO_LARGE,
                    "more than " + Text.bytes(mostBytes) + " must be sent with 'orrery submit'");
            return;
        }
        Http.Answer answer;
        try {
            answer = ask(browser, target.substring(root.length() - 1), body);
        } catch (IOException e) {
            refuse(browser, Kind.UNAVAILABLE, FileFaults.cause(e));
            return;
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            return;
        }
        pass(answer, browser);
    }

    private Http.Answer ask(HttpExchange browser, String path, byte[] body)
            throws IOException, InterruptedException {
        String method = browser.getRequestMethod();
        Headers sent = browser.getRequestHeaders();
        Http onBehalf =
                http.with(
                        Map.of(
                                "Content-Type",
                                        Objects.requireNonNullElse(
                                                sent.getFirst("Content-Type"),
                                                "application/octet-stream"),
                                "Accept-Encoding",
                                        Objects.requireNonNullElse(
                                                sent.getFirst("Accept-Encoding"), "identity")));
        Http.Answer answer =
                line.ask(
                        mapper -> {
                            Http.Answer first =
                                    method.equals("GET") || method.equals("HEAD")
                                            ? onBehalf.send(method, mapper + path)
                                            : onBehalf.send(method, mapper + path, body);
                            if (!first.mapperUrls().isEmpty()) {
                                first.raw().close();
                                throw Failure.noCluster("another node has become the mapper");
                            }
                            return first;
                        });
        Optional<Peer> node = answer.namedNode();
        if (node.isEmpty()) {
            return answer;
        }
        answer.raw().close();
        // What a worker says must not run as a page that can use this credential.
        browser.getResponseHeaders().add("Content-Security-Policy", "sandbox");
        URI there = URI.create(answer.connection().getHeaderField("Location"));
        return nodes.send(
                method,
                node.get(),
                there.getRawPath() + (there.getRawQuery() == null ? "" : "?" + there.getRawQuery()),
                body);
    }

    private static void pass(Http.Answer answer, HttpExchange browser) throws IOException {
        for (String name : ANSWER_HEADERS) {
            String value = answer.connection().getHeaderField(name);
            // The browser is led nowhere but to the dashboard.
            if (value != null && (!name.equals("Location") || value.equals("ui/"))) {
                browser.getResponseHeaders().add(name, value);
            }
        }
        boolean isEmpty =
                answer.status() == HttpURLConnection.HTTP_NO_CONTENT
                        || browser.getRequestMethod().equals("HEAD");
        try (InputStream body = answer.raw()) {
            browser.sendResponseHeaders(answer.status(), isEmpty ? -1 : 0);
            body.transferTo(browser.getResponseBody());
        }
        browser.close();
    }

    private static void refuse(HttpExchange browser, Kind kind, String cause) throws IOException {
        try (browser) {
            byte[] body = Json.bytes(new ApiBodies.Failure(kind, cause));
            browser.getResponseHeaders().set("Content-Type", "application/json");
            if (kind.isPassing()) {
                browser.getResponseHeaders().set("Retry-After", "1");
            }
            browser.sendResponseHeaders(kind.status(), body.length);
            browser.getResponseBody().write(body);
        }
    }
}
