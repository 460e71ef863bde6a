package org.orrery.transport.http.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.security.cert.Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Identity.Login;
import org.orrery.api.host.Role;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Unreachable;
import org.orrery.kit.DataTransportContract;
import org.osgi.util.converter.Converters;

/** The client against the servlet, and against peers that misbehave. */
public class HttpTransportTest extends DataTransportContract {
    private static final byte[] BYTES = new byte[300_000];
    private static final Digest EMPTY = Digest.of(new byte[0]);
    private static final Digest BLOB;

    static {
        new Random(1).nextBytes(BYTES);
        BLOB = Digest.of(BYTES);
    }

    private final Server server =
            new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final List<Integer> visits = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
    private final HttpTransport transport = new HttpTransport(new Member(), settings(Map.of()));
    private volatile Misbehaviour misbehaviour;
    private volatile Role callersRole = Role.WORKER;
    private Peer peer;

    @Before
    public void serve() throws Exception {
        peersStore.add(BYTES);
        peersStore.add(new byte[0]);
        var servlet = new BlobServlet(peersStore, HttpTransportTest::relay);
        var context = new ServletContextHandler(server, "/");
        context.addServlet(
                new ServletHolder(
                        new HttpServlet() {
                            @Override
                            protected void service(HttpServletRequest in, HttpServletResponse out)
                                    throws IOException, ServletException {
                                visits.add(in.getRemotePort());
                                in.setAttribute(Identity.CALLER, new Badge("n1", callersRole, 1));
                                if (misbehaviour == null) {
                                    servlet.service(in, out);
                                } else {
                                    misbehaviour.answer((Request) in, out);
                                }
                            }
                        }),
                BlobServlet.PATH + "*");
        server.setStopTimeout(0);
        server.start();
        int port = ((ServerConnector) server.getConnectors()[0]).getLocalPort();
        peer = new Peer("n2", List.of("http://127.0.0.1:" + port));
    }

    @After
    public void stop() throws Exception {
        server.stop();
    }

    @Test
    public void keepsItsConnection() throws IOException {
        transport.fetch(peer, BLOB, 0, sink);
        transport.fetch(peer, EMPTY, 0, sink);
        transport.fetch(peer, BLOB, 7, sink);

        assertThat(visits).hasSize(3).containsOnly(visits.get(0));
    }

    @Test
    public void saysWhatThePeerLacks() {
        Digest other = Digest.of(new byte[1]);

        assertThatIOException()
                .isThrownBy(() -> transport.fetch(peer, other, 0, sink))
                .withMessage("node n2 at %s does not have %s", peer.urls().get(0), other);
    }

    @Test
    public void saysThatThePeerSentNothingFromBeyondTheEnd() {
        assertFails(BYTES.length + 1, "did not send");
    }

    @Test
    public void saysThatItsCredentialWasRefused() {
        callersRole = Role.OPERATOR;

        assertFails(0, "refused this node's credential");
    }

    @Test
    public void followsNoRedirect() {
        misbehaviour = (request, response) -> response.sendRedirect(BlobServlet.PATH + EMPTY);

        assertFails(0, "HTTP status 302");
        assertThat(visits).hasSize(1);
    }

    @Test
    public void takesNoBytesFromAPeerThatIgnoresTheOffset() {
        misbehaviour = (request, response) -> sendStart(response, BYTES.length);

        assertFails(5, "did not send");
        assertThat(sink.size()).isZero();
    }

    @Test
    public void noticesATruncatedBodyAndLeavesATruePrefix() {
        misbehaviour =
                (request, response) -> {
                    sendStart(response, 1000);
                    request.getHttpChannel().getEndPoint().close();
                };

        assertFails(0, "cut off after 1000 of 300000 bytes");
        assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOf(BYTES, 1000));
    }

    @Test
    public void givesUpOnAPeerThatFallsSilent() {
        transport.configure(settings(Map.of("silenceTimeoutSeconds", 1)));
        misbehaviour =
                (request, response) -> {
                    sendStart(response, 1000);
                    request.setAsyncSupported(true, null);
                    request.startAsync().setTimeout(0);
                };

        assertFails(0, "does not answer");
    }

    @Test
    public void refusesAnAddressThatIsNotHttp() {
        peer = new Peer("n2", List.of("n2:8181"));

        assertFails(0, "has no HTTP address");
    }

    @Test
    public void takesNothingFromAnotherNodeThanItMeant() {
        assertThatThrownBy(() -> transport.fetch(new Peer("n3", peer.urls()), BLOB, 0, sink))
                .isInstanceOf(Unreachable.class)
                .hasMessageEndingWith("n2 answers there");
        assertThat(visits).isEmpty();
    }

    @Test
    public void fetchesThroughAThirdNodeFromAnOffset() throws IOException {
        transport.fetchThrough(peer, "far off", BLOB, 7, sink);

        assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOfRange(BYTES, 7, BYTES.length));
    }

    @Test
    public void noticesThatAThirdNodeHasLostItsHolderBeforeOrMidway() {
        assertThatIOException()
                .isThrownBy(() -> transport.fetchThrough(peer, "gone", BLOB, 0, sink))
                .withMessageEndingWith("cannot get it from gone either");
        assertThatIOException()
                .isThrownBy(() -> transport.fetchThrough(peer, "going", BLOB, 0, sink));
        assertThat(BYTES).startsWith(sink.toByteArray());
    }

    private static void relay(String holder, Digest digest, long offset, OutputStream to)
            throws IOException {
        int end = Map.of("far off", BYTES.length, "going", 200_000, "gone", 10).get(holder);
        to.write(BYTES, (int) offset, end - (int) offset);
        if (end < BYTES.length) {
            throw new IOException("the holder has gone");
        }
    }

    @Test
    public void servesAClosedRange() throws IOException {
        HttpURLConnection request = get(BLOB.hex());
        request.setRequestProperty("Range", "bytes=10-19");

        assertThat(request.getHeaderField("Content-Range")).isEqualTo("bytes 10-19/300000");
        assertThat(request.getInputStream()).hasBinaryContent(Arrays.copyOfRange(BYTES, 10, 20));
    }

    @Test
    public void servesNothingButDigests() throws IOException {
        assertThat(get("notes.txt").getResponseCode()).isEqualTo(400);
        assertThat(get("").getResponseCode()).isEqualTo(400);
    }

    private void assertFails(long offset, String why) {
        assertThatIOException()
                .isThrownBy(() -> transport.fetch(peer, BLOB, offset, sink))
                .withMessageContainingAll("node n2", why);
    }

    private HttpURLConnection get(String name) throws IOException {
        URI address = URI.create(peer.urls().get(0) + BlobServlet.PATH + name);
        return (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    }

    private static void sendStart(HttpServletResponse response, int count) throws IOException {
        response.setContentLength(BYTES.length);
        response.getOutputStream().write(BYTES, 0, count);
        response.flushBuffer();
    }

    private static HttpSettings settings(Map<String, ?> values) {
        return Converters.standardConverter().convert(values).to(HttpSettings.class);
    }

    private interface Misbehaviour {
        void answer(Request request, HttpServletResponse response) throws IOException;
    }

    /** Takes every server for n2, with no TLS. */
    private static final class Member implements Identity {
        @Override
        public String cluster() {
            return "c1";
        }

        @Override
        public Badge badge() {
            return new Badge("n1", Role.WORKER, 1);
        }

        @Override
        public SSLContext tls() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<Badge> admit(Certificate certificate) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Badge connect(HttpURLConnection request) throws IOException {
            request.connect();
            return new Badge("n2", Role.WORKER, 2);
        }

        @Override
        public List<Peer> brokers() {
            return List.of();
        }

        @Override
        public Login brokerLogin() {
            return null;
        }

        @Override
        public void watch(Runnable listener) {}

        @Override
        public void unwatch(Runnable listener) {}
    }

    @Override
    protected DataTransport transport() {
        return transport;
    }

    @Override
    protected Peer peer() {
        return peer;
    }
}
