package org.orrery.web.internal;

import java.io.IOException;
import java.security.cert.Certificate;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.formats.wire.ApiBodies.Failure.Kind;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.propertytypes.ServiceRanking;
import org.osgi.service.http.context.ServletContextHelper;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardContext;

/**
 * The context of every servlet on the port, which lets in only the cluster's nodes and users. TLS
 * has refused all whose certificates are not the authority's.
 */
@Component(service = ServletContextHelper.class)
@HttpWhiteboardContext(name = "orrery", path = "/")
@ServiceRanking(Integer.MAX_VALUE)
public final class MembersOnly extends ServletContextHelper {
    private final Identity identity;

    @Activate
    public MembersOnly(@Reference Identity identity) {
        this.identity = identity;
    }

    @Override
    public boolean handleSecurity(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Optional<Badge> caller =
                request.getAttribute("javax.servlet.request.X509Certificate")
                                instanceof Certificate[] chain
                        ? identity.admit(chain[0])
                        : Optional.empty();
        if (caller.filter(badge -> badge.role().hearsCluster()).isPresent()) {
            request.setAttribute(Identity.CALLER, caller.get());
            return true;
        }
        response.setHeader("Connection", "close");
        new Exchange(request, response)
                .fail(
                        Kind.FORBIDDEN,
                        caller.map(
                                        badge ->
                                                "a "
                                                        + badge.role().word()
                                                        + "'s credential is for brokers alone")
                                .orElse("this credential has been revoked"));
        return false;
    }
}
