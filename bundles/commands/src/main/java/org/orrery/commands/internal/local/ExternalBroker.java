package org.orrery.commands.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity.Login;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Ports;
import org.orrery.formats.files.FileFaults;

/** A broker that someone else runs, such as Mosquitto. */
public record ExternalBroker(String host, int port, @Nullable Login login) {
    private static final int MQTT_PORT = 1883;

    private static final int CONNECT_LIMIT_MILLIS = 3_000;

    /** Reads {@code --broker}. No message repeats it, since it may hold a password. */
    public static ExternalBroker parse(String text, Map<String, String> environment)
            throws Failure {
        URI url;
        try {
            url = new URI(text.contains("://") ? text : "tcp://" + text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw Failure.badInput(
                    "--broker must look like tcp://HOST:PORT: "
                            + e.getReason().toLowerCase(Locale.ROOT));
        }
        if (!Set.of("tcp", "mqtt").contains(url.getScheme())
                || url.getHost() == null
                || url.getPort() > Ports.LAST) {
            throw Failure.badInput(
                    "--broker must look like tcp://HOST:PORT or mqtt://HOST:PORT; for TLS, see 'orrery init --help'");
        }
        return new ExternalBroker(
                url.getHost(),
                url.getPort() < 0 ? MQTT_PORT : url.getPort(),
                login(url, environment));
    }

    String url() {
        return "tcp://" + host + ":" + port;
    }

    /** Finds a wrong address before any node has started. */
    void requireListening() throws Failure {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(new InetSocketAddress(host, port), CONNECT_LIMIT_MILLIS);
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "unknown host" : FileFaults.cause(e);
            throw Failure.noCluster(
                    "the broker at "
                            + url()
                            + " does not answer: "
                            + cause
                            + "; 'up --broker embedded' does without it");
        }
    }

    private static @Nullable Login login(URI url, Map<String, String> environment) {
        String[] given =
                url.getRawUserInfo() == null ? new String[0] : url.getRawUserInfo().split(":", 2);
        String user = given.length > 0 ? decode(given[0]) : environment.get("ORRERY_BROKER_USER");
        String password =
                given.length > 1
                        ? decode(given[1])
                        : environment.getOrDefault("ORRERY_BROKER_PASSWORD", "");
        return user == null ? null : new Login(user, password);
    }

    private static String decode(String part) {
        // The decoder is for forms, where a plus stands for a space.
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
