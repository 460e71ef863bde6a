package org.orrery.web.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;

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

    void json(Object body) throws IOException {
        response.setContentType("application/json");
        if (String.valueOf(request.getHeader("Accept-Encoding")).contains("gzip")) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                Json.write(body, out);
            }
            response.setHeader("Content-Encoding", "gzip");
            response.setContentLength(packed.size());
            packed.writeTo(response.getOutputStream());
        } else {
            Json.write(body, response.getOutputStream());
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
        response.setContentType("application/octet-stream");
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

    /** Sends the client to the same path on another node, with the same method and body. */
    void redirect(Peer node) {
        response.setStatus(HttpServletResponse.SC_TEMPORARY_REDIRECT);
        response.setHeader("Location", node.urls().get(0) + request.getRequestURI());
        response.setHeader(ApiBodies.MAPPER_HEADER, String.join(" ", node.urls()));
    }

    void fail(int status, String message) throws IOException {
        response.resetBuffer();
        if (status == ApiServlet.SC_TOO_MANY_REQUESTS) {
            response.setHeader("Retry-After", "1");
        }
        response.setStatus(status);
        json(new ApiBodies.Failure(message));
    }
}
