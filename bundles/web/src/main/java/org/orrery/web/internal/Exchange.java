package org.orrery.web.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import javax.servlet.http.Part;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.ApiBodies.Failure.Kind;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Refusal;

/** One request and its answer. */
final class Exchange {
    /** A body that is refused is read this far, so that its sender gets to see the reason. */
    private static final long MAX_DISCARDED_BYTES = 256 << 20;

    private static final int HEAP_PER_BODY_BYTE = 10;

    private final HttpServletRequest request;
    private final HttpServletResponse response;

    Exchange(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    Badge caller() {
        return (Badge) request.getAttribute(Identity.CALLER);
    }

    Optional<String> parameter(String name) {
        return Optional.ofNullable(request.getParameter(name));
    }

    /** A parameter that is a count of bytes, or 0 if it is absent. */
    long byteCount(String name) throws Refusal {
        String count = parameter(name).orElse("0");
        if (!count.matches("\\d{1,18}")) {
            throw new Refusal(Refusal.Kind.INVALID, "the " + name + " must be a count of bytes");
        }
        return Long.parseLong(count);
    }

    String method() {
        return request.getMethod();
    }

    /** As it was sent. */
    String path() {
        return request.getRequestURI();
    }

    InputStream body() throws IOException {
        return request.getInputStream();
    }

    /** The body, if it is small enough to be parsed into memory. */
    InputStream boundedBody() throws IOException, Refusal {
        long limit = Runtime.getRuntime().maxMemory() / HEAP_PER_BODY_BYTE;
        long length = request.getContentLengthLong();
        if (length < 0 || length > limit) {

            throw new Refusal(
                    Refusal.Kind.INVALID,
                    length < 0
                            ? "the request must state its Content-Length"
                            : "the request is too large for the mapper's heap; run 'down', and then 'up' with ORRERY_NODE_OPTS=-Xmx%dm"
                                    .formatted((2 * length * HEAP_PER_BODY_BYTE) >> 20));
        }
        return body();
    }

    /** The fields of a body that is a form. */
    Collection<Part> parts() throws Refusal, IOException {
        try {
            return request.getParts();
        } catch (ServletException | IOException e) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "the body must be a form, as curl -F sends one: " + e.getMessage());
        }
    }

    void json(Object body) throws IOException {
        send("application/json", out -> Json.write(body, out));
    }

    /** Answers with a text, which is packed if the client can unpack it. */
    void send(String type, Body body) throws IOException {
        response.setContentType(type);
        if (String.valueOf(request.getHeader("Accept-Encoding")).contains("gzip")) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                body.writeTo(out);
            }
            response.setHeader("Content-Encoding", "gzip");
            response.setContentLength(packed.size());
            packed.writeTo(response.getOutputStream());
        } else {
            body.writeTo(response.getOutputStream());
        }
    }

    /**
     * Answers with a stream, and closes it. If that breaks, the client sees the answer cut short.
     */
    void stream(InputStream body) throws IOException {
        try (body) {
            body.transferTo(stream());
        }
    }

    /** Where the bytes of such an answer go. */
    OutputStream stream() throws IOException {
        return stream("application/octet-stream");
    }

    OutputStream stream(String type) throws IOException {
        response.setContentType(type);
        return response.getOutputStream();
    }

    void done() {
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    }

    /**
     * Reads what is left of the body. A client that is still sending would see only a broken pipe.
     */
    void discardBody() throws IOException {
        long length = request.getContentLengthLong();
        if (length > 0 && length <= MAX_DISCARDED_BYTES) {
            body().transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Sends the client to the same path on the mapper's node, with the same method and body. */
    void redirectToMapper(Peer mapper) {
        redirect(mapper, path());
        response.setHeader(ApiBodies.MAPPER_HEADER, String.join(" ", mapper.urls()));
    }

    void redirectToNode(Peer node, String path) {
        redirect(node, path);
        response.setHeader(
                ApiBodies.NODE_HEADER,
                URLEncoder.encode(node.node(), UTF_8) + " " + String.join(" ", node.urls()));
    }

    /**
     * Sends a browser to a page of this node's. The address stays relative, since the browser may
     * have come through {@code ui}.
     */
    void refer(String page) {
        response.setStatus(HttpServletResponse.SC_FOUND);
        response.setHeader("Location", page);
    }

    private void redirect(Peer node, String path) {
        String query = request.getQueryString();
        response.setStatus(HttpServletResponse.SC_TEMPORARY_REDIRECT);
        response.setHeader(
                "Location", node.urls().get(0) + path + (query == null ? "" : "?" + query));
    }

    /** Refuses a request whose path takes only other methods. */
    void refuseMethod(List<String> allowed) throws IOException {
        String methods = String.join(", ", allowed);
        discardBody();
        response.setHeader("Allow", methods);
        fail(Kind.WRONG_METHOD, path() + " takes " + methods + ", and not " + method());
    }

    void fail(Kind kind, String message) throws IOException {
        if (response.isCommitted()) {
            throw new IOException("the answer is cut short: " + message);
        }
        response.resetBuffer();
        if (kind.isPassing()) {
            response.setHeader("Retry-After", "1");
        }
        response.setStatus(kind.status());
        json(new ApiBodies.Failure(kind, message));
    }

    /** Writes the body of an answer. */
    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }
}
