package org.orrery.commands.internal.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.orrery.commands.internal.Failure;
import org.orrery.commands.internal.Text;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;

/** Requests that carry the cluster's credential, with refusals turned into exit statuses. */
final class Http {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(3);
    private static final int TEMPORARY_REDIRECT = 307;

    private final String authorization;
    private final Duration silenceLimit;

    Http(String authorization, Duration silenceLimit) {
        this.authorization = authorization;
        this.silenceLimit = silenceLimit;
    }

    /** Sends a request with no body. The answer may be a redirect or a refusal. */
    Answer send(String method, String url) throws IOException {
        return answer(open(method, url));
    }

    /** Sends a request with a body of known length, which it closes. */
    Answer send(String method, String url, InputStream body, long length) throws IOException {
        HttpURLConnection connection = open(method, url);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/octet-stream");
        connection.setFixedLengthStreamingMode(length);
        try (body) {
            connect(connection);
            body.transferTo(connection.getOutputStream());
        }
        return answer(connection);
    }

    private HttpURLConnection open(String method, String url) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestMethod(method);
        connection.setRequestProperty("Authorization", authorization);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        connection.setReadTimeout((int) silenceLimit.toMillis());
        return connection;
    }

    private static void connect(HttpURLConnection connection) throws Failure {
        try {
            connection.connect();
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
                        + " does not answer: "
                        + Text.cause(e));
    }

    /** An answer whose body is yet to be read. */
    record Answer(HttpURLConnection connection, int status) {
        Optional<String> redirect() {
            return Optional.ofNullable(
                    status == TEMPORARY_REDIRECT ? connection.getHeaderField("Location") : null);
        }

        boolean isSuccess() {
            return status / 100 == 2;
        }

        /** The body of a success. */
        InputStream body() throws IOException {
            if (isSuccess()) {
                return connection.getInputStream();
            }
            InputStream error = connection.getErrorStream();
            if (error == null
                    || !"application/json".equals(connection.getContentType())
                    || status == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw Failure.noCluster(
                        connection.getURL().getAuthority()
                                + " is not a working node of this cluster (HTTP status "
                                + status
                                + ")");
            }
            String message = Json.read(error, ApiBodies.Failure.class).error();
            throw switch (status) {
                case HttpURLConnection.HTTP_BAD_REQUEST, HttpURLConnection.HTTP_NOT_FOUND ->
                        Failure.badInput(message);
                case HttpURLConnection.HTTP_UNAVAILABLE -> Failure.noCluster(message);
                default -> Failure.failed(message);
            };
        }

        <T> T json(Class<T> type) throws IOException {
            return Json.read(body(), type);
        }
    }
}
