package org.orrery.web.internal;

import org.orrery.formats.wire.ApiBodies;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import org.orrery.formats.wire.Json;

/** One request and its answer. */
final class Exchange {
    private static final int BUFFER_BYTES = 128 << 10;

    private final HttpServletRequest request;
    private final HttpServletResponse response;

    Exchange(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    InputStream body() throws IOException {
        return request.getInputStream();
    }

    void json(Object body) throws IOException {
        byte[] bytes = Json.bytes(body);
        response.setContentType("application/json");
        response.setContentLength(bytes.length);
        response.getOutputStream().write(bytes);
    }

    /** Answers with a stream, and closes it. If that breaks, the client sees the answer cut short. */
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
