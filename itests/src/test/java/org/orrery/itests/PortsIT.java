package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.Roll;

/** Every port of a node that has them all: the broker's, HTTP and the console's. */
public class PortsIT {
    @ClassRule public static final User USER = new User();

    private static JsonNode node;
    private static JsonNode entry;
    private static String url;
    private static Visitor owner;

    /** With no credential, another cluster's, and a revoked one. */
    private static Visitor nobody;

    private static Visitor stranger;
    private static Visitor revoked;

    @BeforeClass
    public static void up() throws Exception {
        node = USER.json("up", "--nodes", "1").at("/nodes/0");
        url = node.get("url").asText();
        entry = User.parse(USER.cluster().resolve("cluster.json")).at("/nodes/0");
        owner = new Visitor(USER.cluster());
        nobody = new Visitor(null);
        Authority.found(Files.createDirectory(USER.path("other")), Roll.first("lan"));
        stranger = new Visitor(USER.path("other"));
        revoked = new Visitor(issue("gone", Role.OPERATOR));
        assertThat(revoked.status("GET", url + "/v1/cluster", null)).isEqualTo(200);
        USER.json("revoke", "gone");
    }

    private static Path issue(String name, Role role) throws IOException {
        Authority.open(USER.cluster()).issue(name, role, List.of()).writeTo(USER.path(name));
        return USER.path(name);
    }

    @Test
    public void thereAreThreeAndAllAreOnLoopback() throws Exception {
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
                    // Java binds an IPv4 address through an IPv6 socket where it can.
                    listening.add(fields[1].replace("0000000000000000FFFF0000", ""));
                }
            }
        }
        assertThat(listening)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of("port", "brokerPort", "consolePort")
                                .map(port -> "0100007F:%04X".formatted(entry.get(port).asInt()))
                                .toList());
    }

    @Test
    public void httpRefusesAllButMembersOnEveryPath() throws Exception {
        for (String path : List.of("/", "/v1/cluster", "/metrics", "/data/v1/" + "0".repeat(64))) {
            assertThatIOException().isThrownBy(() -> nobody.status("GET", url + path, null));
            assertThatIOException().isThrownBy(() -> stranger.status("GET", url + path, null));
            assertThat(revoked.status("GET", url + path, null)).as(path).isEqualTo(403);
        }
        URLConnection plain =
                URI.create(url.replace("https:", "http:")).toURL().openConnection(Proxy.NO_PROXY);
        assertThatIOException().isThrownBy(plain::getInputStream);
        assertThat(owner.status("GET", url + "/v1/cluster", null)).isEqualTo(200);
        assertThat(owner.status("GET", url + "/v1/nothing", null)).isEqualTo(404);
        HttpURLConnection wrongMethod = owner.open("GET", url + "/v1/nodes/n1/drain", null);
        assertThat(wrongMethod.getResponseCode()).isEqualTo(405);
        assertThat(wrongMethod.getHeaderField("Allow")).isEqualTo("PUT, DELETE");
        HttpURLConnection hollow =
                owner.open("PUT", url + "/v1/jobs/x", "{\"format\": 1, \"job\": {}}");
        assertThat(hollow.getResponseCode()).isEqualTo(400);
        assertThat(hollow.getErrorStream()).asString(UTF_8).contains("the field 'name' is missing");
        assertThat(owner.status("PUT", url + "/v1/blobs/" + "0".repeat(64), "something else"))
                .isEqualTo(400);
    }

    @Test
    public void theBrokerRefusesAllButMembers() throws Exception {
        int port = entry.get("brokerPort").asInt();

        assertThat(owner.knock(port)).containsExactly(0x20, 2, 0, 0);
        assertThat(revoked.knock(port)).as("not authorised").containsExactly(0x20, 2, 0, 5);
        assertThatIOException().isThrownBy(() -> nobody.knock(port));
        assertThatIOException().isThrownBy(() -> stranger.knock(port));
        try (Socket plain = new Socket(InetAddress.getLoopbackAddress(), port)) {
            assertThat(Visitor.knock(plain)).doesNotContain(0x20);
        }
    }

    @Test
    public void neitherAReaderNorANodeChangesAnything() throws Exception {
        Visitor reader = new Visitor(issue("reader", Role.READER));
        Visitor worker = new Visitor(issue("w1", Role.WORKER));
        String blob = "/v1/blobs/" + "0".repeat(64);

        for (Visitor each :
                List.of(
                        reader,
                        worker,
                        new Visitor(USER.cluster().resolve("nodes/n1/credentials")))) {
            assertThat(each.status("GET", url + "/v1/cluster", null)).isEqualTo(200);
            for (String request :
                    List.of(
                            "PUT /v1/jobs/x",
                            "POST /v1/jobs/x/cancel",
                            "POST /v1/jobs/x/rounds/0/retry",
                            "PUT /v1/scheduler",
                            "PUT /v1/missions/m",
                            "POST /v1/missions/m/stop",
                            "PUT /v1/missions/m/events/e/r",
                            "POST /v1/profiles",
                            "DELETE /v1/nodes/n1",
                            "POST /v1/nodes/n1/restore",
                            "PUT /v1/nodes/n1/drain",
                            "PUT " + blob)) {
                String[] words = request.split(" ", 2);
                assertThat(each.status(words[0], url + words[1], "{}")).as(request).isEqualTo(403);
            }
        }
        assertThat(reader.status("GET", url + blob, null)).isEqualTo(404);
        assertThat(worker.status("GET", url + blob, null)).isEqualTo(403);
        assertThat(
                        new Visitor(issue("camera", Role.SENSOR))
                                .status("GET", url + "/v1/cluster", null))
                .isEqualTo(403);
    }

    @Test
    public void aMalformedMessageIsCountedAndHarmsNothing() throws Exception {
        Path folder = issue("w2", Role.WORKER);
        MqttClient worker = new Visitor(folder).logIn(entry.get("brokerPort").asInt());
        try {
            worker.publish(
                    "orrery/" + Credentials.read(folder).cluster() + "/report/w2",
                    new byte[100],
                    1,
                    false);
        } finally {
            worker.disconnect();
            worker.close();
        }

        Checkout.await(
                "doctor says so",
                () -> USER.type("doctor").expect(0).out().contains("1 malformed"));
        USER.json("wait", USER.submit("tasks: [{id: a, run: 'true'}]"));
    }

    @Test
    public void theConsoleRefusesAnotherPassword() throws Exception {
        Path guess = USER.path("stranger/etc");
        Files.createDirectories(guess);
        try (Stream<Path> files = Files.list(USER.cluster().resolve("nodes/n1/etc"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, guess.resolve(file.getFileName()));
            }
        }
        ProcessBuilder client =
                new ProcessBuilder(
                        Checkout.DISTRIBUTION.resolve("bin/orrery-console").toString(),
                        guess.getParent().toString(),
                        "echo in");
        assertThat(client.start().waitFor()).isZero();

        Files.writeString(guess.resolve("users.properties"), "orrery = karaf,admin,ssh\n");
        assertThat(client.start().waitFor()).isNotZero();
        Files.writeString(guess.resolve("users.properties"), "orrery = ,admin,ssh\n");
        assertThat(client.start().waitFor()).isNotZero();
    }

    @Test
    public void noSecretReachesATaskACommandLineOrALog() throws Exception {
        Path base = USER.cluster().resolve("nodes/n1");
        Papers papers = Papers.read(base.resolve("credentials"));
        List<String> secrets = new ArrayList<>(papers.keys().values());
        secrets.add(papers.credential().split("PRIVATE KEY-----\n", -1)[1].lines().toList().get(1));
        secrets.add(Files.readString(base.resolve("etc/users.properties")).split("[ ,]", -1)[2]);
        USER.json("wait", USER.submit("tasks: [{id: a, run: env > out/env}]"), "--out", "o");

        assertThat(USER.read("o/a/env")).contains("ORRERY_TASK=a");
        assertThat(secrets).hasSize(4).allMatch(secret -> secret.length() > 20);
        assertThat(
                        List.of(
                                USER.read("o/a/env"),
                                String.join("\n", USER.processes()),
                                Files.readString(base.resolve("data/log/karaf.log"))
                                        + Files.readString(base.resolve("node.out"))))
                .allSatisfy(text -> assertThat(text).isNotEmpty().doesNotContain(secrets));
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
