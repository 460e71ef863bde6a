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
import org.orrery.api.host.Badge;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Relay;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Serves this node's blobs to other nodes at {@code /data/v1/DIGEST}, and with {@code
 * ?holder=NODE&offset=N} passes on those of another.
 */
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
    private final transient Relay relay;

    @Activate
    public BlobServlet(@Reference Blobs blobs, @Reference Relay relay) {
        this.relay = relay;
        this.blobs = blobs;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (!(request.getAttribute(Identity.CALLER) instanceof Badge caller
                && caller.role().isNode())) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        String path = request.getPathInfo();
        String holder = request.getParameter("holder");
        try {
            Digest digest = new Digest(path == null ? "" : path.substring(1));
            if (holder == null) {
                serve(digest, request, response);
            } else {
                pass(
                        holder,
                        digest,
                        Long.parseUnsignedLong(request.getParameter("offset")),
                        response);
            }
        } catch (IllegalArgumentException e) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
        } catch (NoSuchFileException e) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
        }
    }

    /** An answer that breaks off lacks its last chunk, by which the caller knows. */
    private void pass(String holder, Digest digest, long offset, HttpServletResponse response)
            throws IOException {
        try {
            relay.copy(holder, digest, offset, response.getOutputStream());
        } catch (IOException e) {
            if (response.isCommitted()) {
                throw e;
            }
            response.resetBuffer();
            response.setStatus(HttpServletResponse.SC_BAD_GATEWAY);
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
