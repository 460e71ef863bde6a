package org.orrery.web.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.cluster.Refusal;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;

/** One request and its answer. */
final class Exchange {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int HEAP_PER_BODY_BYTE = 10;

    private final HttpServletRequest request;
    private final HttpServletResponse response;

    Exchange(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    InputStream body() throws IOException {
        return request.getInputStream();
    }

    /** The body, if it is small enough to be parsed into memory. */
    InputStream boundedBody() throws IOException, Refusal {
        long limit = Runtime.getRuntime().maxMemory() / HEAP_PER_BODY_BYTE;
        long length = request.getContentLengthLong();
        if (length < 0 || length > limit) {
            // A client that is still sending would see a broken pipe, and not the reason.
            body().transferTo(OutputStream.nullOutputStream());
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
        byte[] bytes = Json.bytes(body);
        response.setContentType("application/json");
        response.setContentLength(bytes.length);
        response.getOutputStream().write(bytes);
    }

    /**
     * Answers with a stream, and closes it. If that breaks, the client sees the answer cut short.
     */
    void stream(InputStream body) throws IOException {
        try (body) {
            response.setContentType("application/octet-stream");
            response.setBufferSize(BUFFER_BYTES);
            body.transferTo(response.getOutputStream());
        }
    }

    void done() {
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    }

    /** Sends the client to the same path on another node, with the same method and body. */
    void redirect(String nodeUrl) {
        response.setStatus(HttpServletResponse.SC_TEMPORARY_REDIRECT);
        response.setHeader("Location", nodeUrl + request.getRequestURI());
    }

    void fail(int status, String message) throws IOException {
        response.resetBuffer();
        response.setStatus(status);
        json(new ApiBodies.Failure(message));
    }
}
