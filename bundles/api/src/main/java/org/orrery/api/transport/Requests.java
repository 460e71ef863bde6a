package org.orrery.api.transport;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.orrery.api.host.Identity;

/** HTTP requests to a member of the cluster. */
public final class Requests {
    private Requests() {}

    /**
     * One that is ready for {@link Identity#connect}. It goes through no proxy and follows no
     * redirect, since either would lead to a server that has not been checked.
     *
     * @param silenceLimit how long the answer may stall
     */
    public static HttpURLConnection prepare(
            String method, String url, Duration connectLimit, Duration silenceLimit)
            throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) address(url).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(method);
        request.setInstanceFollowRedirects(false);
        request.setUseCaches(false);
        request.setConnectTimeout((int) connectLimit.toMillis());
        request.setReadTimeout((int) silenceLimit.toMillis());
        return request;
    }

    private static URI address(String url) throws IOException {
        try {
            URI address = new URI(url);
            if (url.matches("https?://.*") && address.getHost() != null) {
                return address;
            }
            throw new URISyntaxException(url, "no HTTP host");
        } catch (URISyntaxException e) {
            throw new IOException("it has no HTTP address", e);
        }
    }
}
