package org.orrery.web.internal;

import java.io.IOException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.orrery.api.host.Identity;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.propertytypes.ServiceRanking;
import org.osgi.service.http.context.ServletContextHelper;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardContext;

/** The context of every servlet on the port, which lets in only the cluster's members. */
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
        if (identity.admits(request.getHeader("Authorization"))) {
            return true;
        }
        response.setHeader("WWW-Authenticate", "Bearer realm=\"orrery\"");
        new Exchange(request, response)
                .fail(HttpServletResponse.SC_UNAUTHORIZED, "this port needs the cluster's token");
        return false;
    }
}
