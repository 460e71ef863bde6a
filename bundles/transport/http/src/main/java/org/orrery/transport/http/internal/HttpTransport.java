package org.orrery.transport.http.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import org.orrery.api.PluginName;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/**
 * Fetches blobs from the {@link BlobServlet} of other nodes.
 *
 * <p>It uses {@link HttpURLConnection}, which pools connections and sets TCP_NODELAY, because the
 * JDK's newer client cannot time out a body that stalls. The price is that an interrupt is noticed
 * only with the next bytes, or when the silence times out.
 */
@Component(configurationPid = "org.orrery.transport.http")
@Designate(ocd = HttpSettings.class)
@PluginName("http")
public final class HttpTransport implements DataTransport {
    private static final int HTTP_RANGE_NOT_SATISFIABLE = 416;

    private final Identity identity;
    private volatile HttpSettings settings;

    @Activate
    public HttpTransport(@Reference Identity identity, HttpSettings settings) {
        this.identity = identity;
        this.settings = settings;
    }

    @Modified
    public void configure(HttpSettings settings) {
        this.settings = settings;
    }

    @Override
    public void fetch(Peer peer, Digest digest, long offset, OutputStream sink) throws IOException {
        HttpURLConnection request = request(peer, digest, offset);
        boolean reusable = false;
        try {
            long length = bodyLength(request, peer, digest, offset);
            if (length > 0 || offset == 0) {
                try (InputStream body = request.getInputStream()) {
                    Streams.copy(body, sink, length);
                }
                reusable = true;
            }
        } catch (SocketTimeoutException e) {
            throw new IOException(describe(peer) + " does not answer", e);
        } catch (SocketException | UnknownHostException | EOFException e) {
            throw new IOException("cannot read from " + describe(peer) + ": " + e.getMessage(), e);
        } finally {
            if (!reusable) {
                request.disconnect();
            }
        }
    }

    private HttpURLConnection request(Peer peer, Digest digest, long offset) throws IOException {
        HttpSettings limits = settings;
        var request =
                (HttpURLConnection) address(peer, digest).toURL().openConnection(Proxy.NO_PROXY);
        // The credential goes to the peer and nowhere else.
        request.setInstanceFollowRedirects(false);
        request.setUseCaches(false);
        request.setConnectTimeout((int) SECONDS.toMillis(limits.connectTimeoutSeconds()));
        request.setReadTimeout((int) SECONDS.toMillis(limits.silenceTimeoutSeconds()));
        request.setRequestProperty("Authorization", identity.authorization());
        if (offset > 0) {
            request.setRequestProperty("Range", "bytes=" + offset + "-");
        }
        return request;
    }

    private static URI address(Peer peer, Digest digest) throws IOException {
        String complaint = describe(peer) + " has no HTTP address";
        try {
            var address = new URI(peer.url() + BlobServlet.PATH + digest.hex());
            boolean http = peer.url().startsWith("http://") || peer.url().startsWith("https://");
            if (!http || address.getHost() == null) {
                throw new IOException(complaint);
            }
            return address;
        } catch (URISyntaxException e) {
            throw new IOException(complaint, e);
        }
    }

    /** How many bytes follow, once it is sure that they are those from {@code offset} on. */
    private static long bodyLength(HttpURLConnection answer, Peer peer, Digest digest, long offset)
            throws IOException {
        int status = answer.getResponseCode();
        long length = status == HTTP_RANGE_NOT_SATISFIABLE ? 0 : answer.getContentLengthLong();
        String rest = new ByteRange(offset, offset + length, offset + length).contentRange();
        boolean asAsked =
                switch (status) {
                    case HttpURLConnection.HTTP_OK -> offset == 0;
                    // A transfer that was cut after its last byte resumes with an empty range.
                    case HttpURLConnection.HTTP_PARTIAL, HTTP_RANGE_NOT_SATISFIABLE ->
                            rest.equals(answer.getHeaderField("Content-Range"));
                    case HttpURLConnection.HTTP_NOT_FOUND ->
                            throw new IOException(describe(peer) + " does not have " + digest);
                    case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
                            throw new IOException(
                                    describe(peer) + " refused this node's credential");
                    default ->
                            throw new IOException(
                                    describe(peer) + " answered with HTTP status " + status);
                };
        if (!asAsked || length < 0) {
            throw new IOException(
                    "%s did not send %s from byte %d to a stated end"
                            .formatted(describe(peer), digest, offset));
        }
        return length;
    }

    private static String describe(Peer peer) {
        return "node " + peer.node() + " at " + peer.url();
    }
}
