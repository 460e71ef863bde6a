package org.orrery.web.internal;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static javax.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static javax.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;

import java.io.IOException;
import java.util.Objects;
import javax.servlet.Servlet;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.formats.wire.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardContextSelect;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardServletPattern;

/** Takes every path that no other servlet does, so that none is answered without a credential. */
@Component(service = Servlet.class)
@HttpWhiteboardContextSelect(Identity.HTTP_CONTEXT)
@HttpWhiteboardServletPattern("/*")
public final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    private final transient Routes routes;

    @Activate
    public ApiServlet(@Reference Control control, @Reference Blobs blobs) {
        routes = new Routes(control, blobs);
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Exchange exchange = new Exchange(request, response);
        try {
            routes.serve(
                    request.getMethod(), Objects.toString(request.getPathInfo(), "/"), exchange);
        } catch (Refusal refusal) {
            exchange.fail(status(refusal.kind()), String.valueOf(refusal.getMessage()));
        } catch (Json.Malformed e) {
            exchange.fail(SC_BAD_REQUEST, "the request's body cannot be read: " + e.getMessage());
        } catch (Blobs.Mismatch e) {
            exchange.fail(SC_BAD_REQUEST, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (response.isCommitted()) {
                throw e;
            }
            exchange.fail(SC_INTERNAL_SERVER_ERROR, String.valueOf(e.getMessage()));
        }
    }

    private static int status(Refusal.Kind kind) {
        return switch (kind) {
            case INVALID -> SC_BAD_REQUEST;
            case UNKNOWN -> SC_NOT_FOUND;
            case INCOMPLETE -> HttpServletResponse.SC_CONFLICT;
            case PENDING -> HttpServletResponse.SC_ACCEPTED;
            case UNAVAILABLE -> SC_SERVICE_UNAVAILABLE;
        };
    }
}
