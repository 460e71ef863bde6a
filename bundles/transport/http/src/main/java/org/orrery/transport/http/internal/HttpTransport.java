package org.orrery.transport.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.time.Duration;
import javax.net.ssl.SSLException;
import org.orrery.api.PluginName;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Dialler;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Requests;
import org.orrery.api.transport.Unreachable;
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
    private final Dialler dialler = new Dialler();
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
        exchange(
                peer,
                digest.hex(),
                offset,
                answer -> {
                    long length = bodyLength(answer, peer, digest, offset);
                    if (length > 0 || offset == 0) {
                        try (InputStream body = answer.getInputStream()) {
                            Streams.copy(body, sink, length);
                        }
                    } else {
                        answer.disconnect();
                    }
                });
    }

    @Override
    public void fetchThrough(
            Peer third, String holder, Digest digest, long offset, OutputStream sink)
            throws IOException {
        exchange(
                third,
                "%s?holder=%s&offset=%d"
                        .formatted(digest.hex(), URLEncoder.encode(holder, UTF_8), offset),
                0,
                answer -> {
                    if (answer.getResponseCode() != HttpURLConnection.HTTP_OK) {
                        throw new IOException(
                                describe(third) + " cannot get it from " + holder + " either");
                    }
                    try (InputStream body = answer.getInputStream()) {
                        body.transferTo(sink);
                    }
                });
    }

    private void exchange(Peer peer, String path, long offset, Reading reading) throws IOException {
        HttpURLConnection request;
        try {
            request =
                    dialler.reach(
                            peer,
                            Duration.ofSeconds(settings.connectTimeoutSeconds()),
                            url -> connect(peer.node(), url + BlobServlet.PATH + path, offset));
        } catch (IOException e) {
            throw unreachable(peer, e);
        }
        boolean isWhole = false;
        try {
            reading.from(request);
            isWhole = true;
        } catch (SocketTimeoutException | SocketException | SSLException e) {
            dialler.failed(
                    peer, request.getURL().getProtocol() + "://" + request.getURL().getAuthority());
            throw unreachable(peer, e);
        } catch (EOFException e) {
            throw new IOException(cannotRead(peer, e), e);
        } finally {
            if (!isWhole) {
                request.disconnect();
            }
        }
    }

    private HttpURLConnection connect(String node, String url, long offset) throws IOException {
        HttpSettings limits = settings;
        HttpURLConnection request =
                Requests.prepare(
                        "GET",
                        url,
                        Duration.ofSeconds(limits.connectTimeoutSeconds()),
                        Duration.ofSeconds(limits.silenceTimeoutSeconds()));
        if (offset > 0) {
            request.setRequestProperty("Range", "bytes=" + offset + "-");
        }
        Badge server = identity.connect(request);
        if (!server.isNode(node)) {
            request.disconnect();
            throw new IOException(server.name() + " answers there");
        }
        return request;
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

    private static Unreachable unreachable(Peer peer, Exception cause) {
        return new Unreachable(
                cause instanceof SocketTimeoutException
                        ? describe(peer) + " does not answer"
                        : cannotRead(peer, cause),
                cause);
    }

    private static String cannotRead(Peer peer, Exception cause) {
        return "cannot read from " + describe(peer) + ": " + cause.getMessage();
    }

    private static String describe(Peer peer) {
        return "node " + peer.node() + " at " + String.join(" or ", peer.urls());
    }

    private interface Reading {
        void from(HttpURLConnection answer) throws IOException;
    }
}
