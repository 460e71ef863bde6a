package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;

/** Every port of a node that has them all: the broker's, HTTP and the console's. */
public class PortsIT {
    @ClassRule public static final User USER = new User();

    private static JsonNode node;
    private static JsonNode roster;

    @BeforeClass
    public static void up() throws Exception {
        node = USER.json("up", "--nodes", "1").at("/nodes/0");
        roster = User.parse(USER.cluster().resolve("cluster.json"));
    }

    @Test
    public void allAreOnLoopback() throws Exception {
        Path process = Path.of("/proc", node.get("pid").asText());
        Set<String> sockets = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            descriptors.forEach(descriptor -> sockets.add(target(descriptor)));
        }
        List<String> listening = new ArrayList<>();
        for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path file = process.resolve("net/" + table);
            for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
                String[] fields = line.strip().split("\\s+", -1);
                if (sockets.contains("socket:[" + fields[9] + "]")
                        && (table.startsWith("udp") || fields[3].equals("0A"))) {
                    listening.add(fields[1]);
                }
            }
        }
        assertThat(listening)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(
                                        port(node.get("url")),
                                        port(roster.at("/brokers/0")),
                                        roster.at("/nodes/0/consolePort").asInt())
                                .map(port -> "0100007F:%04X".formatted(port))
                                .toList());
    }

    @Test
    public void httpAsksForTheTokenOnEveryPath() throws Exception {
        for (String path : List.of("/", "/v1/cluster", "/metrics", "/data/v1/" + "0".repeat(64))) {
            assertThat(status("GET", path, null, null)).as(path).isEqualTo(401);
            assertThat(status("GET", path, "Bearer " + "0".repeat(64), null))
                    .as(path)
                    .isEqualTo(401);
        }
        String token = "Bearer " + Files.readString(USER.cluster().resolve("token")).strip();
        assertThat(status("GET", "/v1/cluster", token, null)).isEqualTo(200);
        assertThat(status("GET", "/v1/nothing", token, null)).isEqualTo(404);
        assertThat(status("PUT", "/v1/jobs/x", token, "{\"format\": 1, \"job\": {}}"))
                .isEqualTo(400);
        assertThat(status("PUT", "/v1/blobs/" + "0".repeat(64), token, "something else"))
                .isEqualTo(400);
    }

    @Test
    public void theBrokerRefusesAClientWithNoLogin() throws Exception {
        byte[] connect = {0x10, 13, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, 60, 0, 1, 'x'};
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), port(roster.at("/brokers/0")))) {
            socket.getOutputStream().write(connect);
            byte[] acknowledgement = socket.getInputStream().readNBytes(4);

            assertThat(acknowledgement[0]).isEqualTo((byte) 0x20);
            assertThat(acknowledgement[3])
                    .as("bad login, or not authorised")
                    .isIn((byte) 4, (byte) 5);
        }
    }

    @Test
    public void theConsoleRefusesAnotherPassword() throws Exception {
        Path stranger = USER.path("stranger/etc");
        Files.createDirectories(stranger);
        try (Stream<Path> files = Files.list(USER.cluster().resolve("nodes/n1/etc"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, stranger.resolve(file.getFileName()));
            }
        }
        ProcessBuilder client =
                new ProcessBuilder(
                        Checkout.DISTRIBUTION.resolve("bin/orrery-console").toString(),
                        stranger.getParent().toString(),
                        "echo in");
        assertThat(client.start().waitFor()).isZero();

        Files.writeString(stranger.resolve("users.properties"), "orrery = karaf,admin,ssh\n");
        assertThat(client.start().waitFor()).isNotZero();
    }

    @Test
    public void theTokenReachesNeitherATaskNorACommandLine() throws Exception {
        String token = Files.readString(USER.cluster().resolve("token")).strip();
        USER.json("wait", USER.submit("tasks: [{id: a, run: env > out/env}]"), "--out", "o");

        assertThat(USER.read("o/a/env")).contains("ORRERY_TASK=a").doesNotContain(token);
        assertThat(USER.processes()).isNotEmpty().noneMatch(line -> line.contains(token));
        assertThat(
                        PosixFilePermissions.toString(
                                Files.getPosixFilePermissions(USER.cluster().resolve("token"))))
                .isEqualTo("rw-------");
    }

    private static int port(JsonNode url) {
        return URI.create(url.asText()).getPort();
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }

    private static int status(String method, String path, String authorization, String body)
            throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection)
                        URI.create(node.get("url").asText() + path)
                                .toURL()
                                .openConnection(Proxy.NO_PROXY);
        connection.setRequestMethod(method);
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        if (body != null) {
            connection.setDoOutput(true);
            connection.getOutputStream().write(body.getBytes(UTF_8));
        }
        return connection.getResponseCode();
    }
}
