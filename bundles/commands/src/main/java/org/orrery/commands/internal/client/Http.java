package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLDecoder;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Dialler;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Requests;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.model.Offer;

/** Requests that carry the cluster's credential, with refusals turned into exit statuses. */
final class Http {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(3);
    private static final int TEMPORARY_REDIRECT = 307;

    private static final int BUFFER_BYTES = 64 << 10;

    private static final int TOO_MANY_REQUESTS = 429;

    private final Pass pass;
    private final Duration silenceLimit;
    private final Dialler dialler;
    private final Map<String, String> headers;

    /** {@code silenceLimit} is that on a LAN. */
    Http(Pass pass, Duration silenceLimit) {
        this(pass, pass.scale(silenceLimit), new Dialler(), Map.of());
    }

    private Http(Pass pass, Duration silenceLimit, Dialler dialler, Map<String, String> headers) {
        this.pass = pass;
        this.silenceLimit = silenceLimit;
        this.dialler = dialler;
        this.headers = headers;
    }

    /** The same, with these headers in place of the usual ones. */
    Http with(Map<String, String> others) {
        return new Http(pass, silenceLimit, dialler, others);
    }

    /** Sends a candidate a request with no body. The answer may be a redirect or a refusal. */
    Answer send(String method, String url) throws IOException {
        return answer(connect(open(method, url), Http::isCandidate));
    }

    /** Sends a request to one node, at whichever of its addresses leads there. */
    Answer send(String method, Peer node, String path, byte[] body) throws IOException {
        HttpURLConnection connection;
        try {
            connection =
                    dialler.reach(
                            node,
                            pass.scale(CONNECT_LIMIT),
                            url -> {
                                HttpURLConnection request = open(method, url + path);
                                request.setDoOutput(body.length > 0);
                                return connect(request, server -> server.isNode(node.node()));
                            });
        } catch (Failure e) {
            throw e;
        } catch (IOException e) {
            throw Failure.noCluster(
                    node.node()
                            + " does not answer at any of its addresses: "
                            + FileFaults.cause(e));
        }
        if (body.length > 0) {
            write(connection, body, body.length);
        }
        return answer(connection);
    }

    Answer send(String method, Peer node, String path) throws IOException {
        return send(method, node, path, new byte[0]);
    }

    static String blobPath(Digest blob) {
        return "/v1/blobs/" + blob;
    }

    Answer send(String method, String url, byte[] body) throws IOException {
        return send(method, url, new ByteArrayInputStream(body), body.length);
    }

    /** Sends a request with a body of known length, which it closes. */
    Answer send(String method, String url, InputStream body, long length) throws IOException {
        HttpURLConnection connection = open(method, url);
        connection.setDoOutput(true);

        connection.setFixedLengthStreamingMode(length);
        try (body) {
            connect(connection, Http::isCandidate);
            // A node that goes away is worth another try, and a file that cannot be read is not.
            byte[] buffer = new byte[BUFFER_BYTES];
            int count = 0;
            do {
                write(connection, buffer, count);
                count = body.read(buffer);
            } while (count >= 0);
        }
        return answer(connection);
    }

    /** As {@link Pass#scale}. */
    Duration scale(Duration onLan) {
        return pass.scale(onLan);
    }

    private HttpURLConnection open(String method, String url) throws IOException {
        HttpURLConnection connection =
                Requests.prepare(method, url, pass.scale(CONNECT_LIMIT), silenceLimit);
        connection.setRequestProperty("Content-Type", "application/octet-stream");
        if (pass.slowness() > 1) {
            connection.setRequestProperty("Accept-Encoding", "gzip");
        }
        headers.forEach(connection::setRequestProperty);
        return connection;
    }

    /** A worker must not pass for the mapper, and so be given jobs and their files. */
    private static boolean isCandidate(Badge server) {
        return server.role() == Role.CANDIDATE;
    }

    private HttpURLConnection connect(HttpURLConnection connection, Predicate<Badge> isMeant)
            throws Failure {
        Badge server;
        try {
            server = pass.connect(connection);
        } catch (IOException e) {
            throw unreachable(connection, e);
        }
        if (!isMeant.test(server)) {
            connection.disconnect();
            throw Failure.noCluster(
                    "another node, "
                            + server.name()
                            + ", answers at "
                            + connection.getURL().getAuthority());
        }
        return connection;
    }

    private static void write(HttpURLConnection connection, byte[] bytes, int count)
            throws Failure {
        try {
            connection.getOutputStream().write(bytes, 0, count);
        } catch (IOException e) {
            throw unreachable(connection, e);
        }
    }

    private static Answer answer(HttpURLConnection connection) throws Failure {
        try {
            return new Answer(connection, connection.getResponseCode());
        } catch (IOException e) {
            throw unreachable(connection, e);
        }
    }

    private static Failure unreachable(HttpURLConnection connection, IOException e) {
        return Failure.noCluster(
                "the node at "
                        + connection.getURL().getAuthority()
                        + (e.getCause() instanceof CertificateException
                                ? " is not one of this cluster's"
                                : " does not answer: " + FileFaults.cause(e)));
    }

    /** The mapper cannot answer yet, and is to be asked again. */
    static final class NotYet extends IOException {
        private static final long serialVersionUID = 1L;

        NotYet(String reason) {
            super(reason);
        }
    }

    /** An answer whose body is yet to be read. */
    record Answer(HttpURLConnection connection, int status) {
        boolean isSuccess() {
            return status / 100 == 2;
        }

        boolean isNotFound() {
            return status == HttpURLConnection.HTTP_NOT_FOUND;
        }

        /**
         * Whether this comes from a working node that is not the mapper, or cannot answer as one
         * just now.
         */
        boolean isFromFollower() {
            return status == TEMPORARY_REDIRECT
                    || status == HttpURLConnection.HTTP_UNAVAILABLE
                    || status == TOO_MANY_REQUESTS;
        }

        /** The version of the node's roll, or -1 if it does not say. */
        long rollVersion() {
            return connection.getHeaderFieldLong(ApiBodies.ROLL_HEADER, -1);
        }

        /** Where a follower says that the mapper is. */
        List<String> mapperUrls() {
            return Stream.ofNullable(connection.getHeaderField(ApiBodies.MAPPER_HEADER))
                    .flatMap(urls -> Stream.of(urls.split(" ", -1)))
                    .limit(Offer.MAX_URLS)
                    .toList();
        }

        /** The node that a redirect leads to, if that is one which the request named. */
        Optional<Peer> namedNode() {
            return Optional.ofNullable(connection.getHeaderField(ApiBodies.NODE_HEADER))
                    .map(header -> List.of(header.split(" ", -1)))
                    .map(
                            words ->
                                    new Peer(
                                            URLDecoder.decode(words.get(0), UTF_8),
                                            words.stream().skip(1).limit(Offer.MAX_URLS).toList()));
        }

        /** The body as it came, whatever the status. */
        InputStream raw() throws IOException {
            return status < HttpURLConnection.HTTP_BAD_REQUEST
                    ? connection.getInputStream()
                    : Objects.requireNonNullElseGet(
                            connection.getErrorStream(), InputStream::nullInputStream);
        }

        /** The body of a success. */
        InputStream body() throws IOException {
            if (isSuccess()) {
                return unpacked(connection.getInputStream());
            }
            if (status == TEMPORARY_REDIRECT) {
                throw Failure.noCluster(
                        "the mapper at "
                                + URI.create(connection.getHeaderField("Location")).getAuthority()
                                + " does not answer");
            }
            InputStream error = connection.getErrorStream();
            if (error == null || !"application/json".equals(connection.getContentType())) {
                throw Failure.noCluster(
                        connection.getURL().getAuthority()
                                + " is not a working node of this cluster (HTTP status "
                                + status
                                + ")");
            }
            ApiBodies.Failure refusal = Json.read(unpacked(error), ApiBodies.Failure.class);
            String message = refusal.error();
            throw switch (refusal.kind()) {
                case INVALID, FORBIDDEN, UNKNOWN, TOO_LARGE -> Failure.badInput(message);
                case PENDING, INCOMPLETE, TOO_MANY -> new NotYet(message);
                case UNAVAILABLE -> Failure.noCluster(message);
                case WRONG_METHOD, FAILED -> Failure.failed(message);
            };
        }

        <T> T json(Class<T> type) throws IOException {
            return whole(body -> Json.read(body, type));
        }

        byte[] bytes() throws IOException {
            return whole(InputStream::readAllBytes);
        }

        private InputStream unpacked(InputStream body) throws IOException {
            return "gzip".equals(connection.getContentEncoding())
                    ? new GZIPInputStream(body)
                    : body;
        }

        /** A node can die in the middle of its answer. */
        private <T> T whole(Reading<T> reading) throws IOException {
            try (InputStream body = body()) {
                return reading.from(body);
            } catch (Failure | NotYet refusal) {
                throw refusal;
            } catch (IOException e) {
                throw unreachable(connection, e);
            }
        }

        private interface Reading<T> {
            T from(InputStream body) throws IOException;
        }
    }
}
