package org.orrery.transport.http.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.OptionalLong;
import javax.servlet.Servlet;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Serves this node's blobs at {@code /data/v1/DIGEST}. Its context checks the credential. */
@Component(
        service = Servlet.class,
        property = {
            "osgi.http.whiteboard.servlet.pattern=" + BlobServlet.PATH + "*",
            "osgi.http.whiteboard.context.select=" + Identity.HTTP_CONTEXT
        })
public final class BlobServlet extends HttpServlet {
    static final String PATH = "/data/v1/";

    private static final long serialVersionUID = 1L;

    private final transient Blobs blobs;

    @Activate
    public BlobServlet(@Reference Blobs blobs) {
        this.blobs = blobs;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        String path = request.getPathInfo();
        Digest digest;
        try {
            digest = new Digest(path == null ? "" : path.substring(1));
        } catch (IllegalArgumentException e) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            return;
        }
        try {
            serve(digest, request, response);
        } catch (NoSuchFileException e) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
        }
    }

    @Override
    protected void doHead(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        // The inherited method would read the whole blob to count its bytes.
        doGet(request, response);
    }

    private void serve(Digest digest, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        // A missing blob is opened all the same, which is how the node learns of the loss.
        OptionalLong stored = blobs.size(digest);
        long size = stored.orElse(0);
        Optional<ByteRange> part =
                stored.isEmpty()
                        ? Optional.empty()
                        : ByteRange.requested(request.getHeader("Range"), size);
        ByteRange range = part.orElse(new ByteRange(0, size, size));
        if (part.isPresent() && range.isEmpty()) {
            response.setStatus(HttpServletResponse.SC_REQUESTED_RANGE_NOT_SATISFIABLE);
            response.setHeader("Content-Range", range.contentRange());
            return;
        }
        try (InputStream bytes = blobs.open(digest, range.start())) {
            if (part.isPresent()) {
                response.setStatus(HttpServletResponse.SC_PARTIAL_CONTENT);
                response.setHeader("Content-Range", range.contentRange());
            }
            response.setHeader("Accept-Ranges", "bytes");
            response.setContentType("application/octet-stream");
            response.setContentLengthLong(range.length());
            if (!request.getMethod().equals("HEAD")) {
                Streams.copy(bytes, response.getOutputStream(), range.length());
            }
        }
    }
}
