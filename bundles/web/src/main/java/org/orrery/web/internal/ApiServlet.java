package org.orrery.web.internal;

import java.io.IOException;
import java.util.Objects;
import javax.servlet.Servlet;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.Relay;
import org.orrery.dashboard.Pages;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.ApiBodies.Failure.Kind;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardContextSelect;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardServletMultipart;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardServletPattern;
import org.osgi.service.metatype.annotations.Designate;

/** Takes every path that no other servlet does, so that none is answered without a credential. */
@Component(service = Servlet.class, configurationPid = WebSettings.PID)
@Designate(ocd = WebSettings.class)
@HttpWhiteboardContextSelect(Identity.HTTP_CONTEXT)
@HttpWhiteboardServletPattern("/*")
@HttpWhiteboardServletMultipart(fileSizeThreshold = 1 << 14)
public final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    private final transient Control control;
    private final transient Routes routes;

    @Activate
    public ApiServlet(
            @Reference Control control,
            @Reference Blobs blobs,
            @Reference Relay relay,
            WebSettings settings) {
        this.control = control;
        routes =
                new Routes(
                        control,
                        blobs,
                        relay,
                        new Allowances(settings.requestsPerSecond(), System::nanoTime));
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Exchange exchange = new Exchange(request, response);
        response.setHeader(ApiBodies.ROLL_HEADER, Long.toString(control.rollVersion()));
        response.setHeader("Content-Security-Policy", Pages.POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cache-Control", "no-store");
        try {
            requireOwnSite(request);
            routes.serve(
                    request.getMethod(), Objects.toString(request.getPathInfo(), "/"), exchange);
        } catch (Refusal refusal) {
            exchange.discardBody();
            exchange.fail(Kind.of(refusal.kind()), String.valueOf(refusal.getMessage()));
        } catch (Json.Malformed e) {
            exchange.fail(Kind.INVALID, "the request's body cannot be read: " + e.getMessage());
        } catch (Blobs.Mismatch e) {
            exchange.fail(Kind.INVALID, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (response.isCommitted()) {
                throw e;
            }
            exchange.fail(Kind.FAILED, String.valueOf(e.getMessage()));
        }
    }

    /** A browser that has been given a credential would show it on behalf of any page. */
    private static void requireOwnSite(HttpServletRequest request) throws Refusal {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null && !site.equals("same-origin") && !request.getMethod().equals("GET")) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN, "a page of another site may change nothing here");
        }
    }
}
