package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.awaitility.Awaitility;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;
import org.orrery.security.Credentials;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * A cluster as other programs see it: curl, clients of the OpenAPI description, Prometheus, MQTT
 * and shells.
 */
public class ApiIT {
    @ClassRule public static final User USER = new User();

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CURL =
            "api() { curl -sSL --noproxy '*' --cacert ~/.orrery/cluster/authority.pem --cert ~/.orrery/cluster/credential.pem \"$@\"; }\n";

    private static String mapperUrl;

    /** A node which is not the mapper. */
    private static String follower;

    /** The address of that. */
    private static String url;

    private final Set<String> unanswered = new TreeSet<>();
    private JsonNode description;
    private HttpClient client;

    @BeforeClass
    public static void up() throws Exception {
        JsonNode status = USER.json("up");
        String mapper = status.get("mapper").asText();
        mapperUrl = User.withId(status.get("nodes"), mapper).get("url").asText();
        follower = mapper.equals("n3") ? "n2" : "n3";
        url = User.withId(status.get("nodes"), follower).get("url").asText();
        USER.export("URL", url);
    }

    @Test
    public void curlAloneSubmitsAJobAndFetchesItsResultsAsTheManualSays() throws Exception {
        Checkout.program("curl");
        Files.createSymbolicLink(USER.path("examples"), Checkout.ROOT.resolve("examples"));
        Matcher block =
                Pattern.compile("(?s)```sh\n(.*?)```")
                        .matcher(Files.readString(Checkout.ROOT.resolve("docs/http-api.md")));
        assertThat(block.find()).isTrue();

        String said = USER.shell("export no_proxy='*'\n" + block.group(1)).expect(0).out();

        assertThat(said).contains("Hi, Venus, from n");
        try (ZipFile results = new ZipFile(USER.path("results.zip").toFile())) {
            assertThat(results.stream().map(ZipEntry::getName))
                    .containsExactly("gather/greetings.txt");
        }
    }

    @Test
    public void aSentJobShipsItsOwnFilesAndNoneOfTheNodes() throws Exception {
        Checkout.program("curl");
        USER.write("tool.sh", "#!/bin/sh\necho ran >'out/a b;c'\n");
        USER.write(
                "sent.yaml",
                "{params: {p: lib/tool.sh}, tasks: [{id: a, files: ['${p}'], run: ./$p}]}");
        String send = CURL + "api -F job=@sent.yaml \"$URL/v1/jobs/sent\" ";

        assertThat(USER.shell(send).out()).contains("sent.yaml:1:", "cannot ship 'lib/tool.sh'");
        assertThat(USER.shell(send + "-F set=p=/etc/hostname").out())
                .contains("must be the relative path of a file that is sent");
        assertThat(USER.shell(send + "-F set=p=../../../etc").out())
                .contains("must be the relative path of a file that is sent");
        assertThat(USER.shell(send + "-F 'file=@tool.sh;filename=../tool.sh'").out())
                .contains("a file's name must be its path");
        assertThat(USER.shell(send + "-H 'Sec-Fetch-Site: cross-site'").out())
                .contains("another site");
        USER.shell(send + "-F 'file=@tool.sh;filename=lib/tool.sh'").expect(0);
        USER.json("wait", "sent");
        assertThat(USER.shell(CURL + "api \"$URL/v1/jobs/sent/results/a/a%20b%3Bc\"").out())
                .isEqualTo("ran\n");
    }

    @Test
    public void everyOperationAnswersAsItIsDescribed() throws Exception {
        client =
                HttpClient.newBuilder()
                        .sslContext(Credentials.read(USER.cluster()).tls())
                        .followRedirects(HttpClient.Redirect.NORMAL)
                        .build();
        description =
                JSON.valueToTree(
                        new Load(LoadSettings.builder().build())
                                .loadFromString(send("GET", "/v1/openapi.yaml", "", "").body()));
        description
                .get("paths")
                .forEachEntry(
                        (path, item) ->
                                item.forEachEntry(
                                        (method, operation) -> {
                                            if (operation.has("responses")) {
                                                unanswered.add(
                                                        method.toUpperCase(Locale.ROOT)
                                                                + " "
                                                                + path);
                                            }
                                        }));

        callThoseOfJobs();
        callThoseOfMissions();
        for (String path : List.of("cluster", "events", "node", "caller", "openapi.yaml")) {
            call("GET /v1/" + path, "");
        }
        call("GET /metrics", "");
        assertThat(JSON.readTree(call("GET /v1/node", "")).get("version").asText())
                .matches("\\d+\\.\\d+\\.\\d+.*");
        call("PUT /v1/scheduler", "{\"name\": \"search\"}");
        call("POST /v1/profiles", call("GET /v1/profiles", ""));
        call("POST /v1/nodes/{id}/restore", "", "n2");
        call(
                "PUT /v1/roll",
                JSON.writeValueAsString(
                        Map.of(
                                "roll",
                                Credentials.read(USER.cluster()).signedRoll(),
                                "urls",
                                List.of())));
        call("PUT /v1/nodes/{id}/drain", "", follower);
        call("DELETE /v1/nodes/{id}/drain", "", follower);
        call("DELETE /v1/nodes/{id}", "", "long-gone");
        String blob = Digest.of("bytes".getBytes(UTF_8)).hex();
        call("PUT /v1/blobs/{digest}", "bytes", blob);
        call("HEAD /v1/blobs/{digest}", "", blob);
        assertThat(call("GET /v1/blobs/{digest}", "", blob)).isEqualTo("bytes");
        call("PUT /v1/upgrades/{id}", "{\"name\": \"no-such-feature\", \"nodes\": [\"n2\"]}", "u");
        call("POST /v1/upgrades/{id}/cancel", "", "u");
        call("GET /v1/upgrades", "");
        conforms(
                send("GET", "/v1/jobs/none", "", "").body(),
                description.at("/components/responses/Refused/content/application~1json/schema"));

        assertThat(unanswered).isEmpty();
    }

    private void callThoseOfJobs() throws Exception {
        String yaml =
                "tasks: [{id: a, nodes: [n2], run: 'echo said; echo x >out/x'}, {id: b, nodes: [n3], inputs: [a], run: cp in/a/x out}]";
        call(
                "POST /v1/jobs/{id}",
                "--b\r\nContent-Disposition: form-data; name=\"job\"\r\n\r\n"
                        + yaml
                        + "\r\n--b--\r\n",
                "form");
        String assignment = USER.json("wait", "form").at("/tasks/0/history/0/assignment").asText();
        for (String part : List.of("", "/glance", "/chart", "/results", "/results.zip")) {
            call("GET /v1/jobs/{id}" + part, "", "form");
        }
        call("GET /v1/jobs/{id}/tasks/{task}", "", "form", "b");
        assertThat(
                        call(
                                "GET /v1/jobs/{id}/tasks/{task}/{stream}",
                                "",
                                "form",
                                "a",
                                "stdout?tail=3"))
                .isEqualTo("id\n");
        assertThat(
                        call(
                                "GET /v1/jobs/{id}/attempts/{assignment}/{stream}",
                                "",
                                "form",
                                assignment,
                                "stdout?node=n2&offset=1"))
                .isEqualTo("aid\n");
        assertThat(call("GET /v1/jobs/{id}/results/{task}/{path}", "", "form", "b", "x"))
                .isEqualTo("x\n");

        Job stuck =
                JobFile.read(
                                USER.path(
                                        USER.write(
                                                "stuck.yaml",
                                                "tasks: [{id: a, needs: [moon], run: 'true'}]")),
                                Map.of())
                        .job();
        call("PUT /v1/jobs/{id}", new String(JobCodec.encode(stuck), UTF_8), "stuck");
        HttpResponse<String> early = send("GET", "/v1/jobs/stuck/results", "", "");
        assertThat(early.statusCode()).isEqualTo(503);
        assertThat(early.headers().firstValue("Retry-After")).contains("1");
        assertThat(JSON.readTree(early.body()).get("kind").asText()).isIn("pending", "unavailable");
        call("POST /v1/jobs/{id}/cancel", "", "stuck");
        call("POST /v1/jobs/{id}/rounds/{round}/retry", "", "stuck", "0");
        USER.json("cancel", "stuck");
    }

    private void callThoseOfMissions() throws Exception {
        MissionFile file =
                MissionFile.read(
                        USER.path(
                                USER.write(
                                        "m.yaml",
                                        "{buffers: [{id: in, topic: data/in}], applications: [{id: a, reads: in, start: {event: go}, tasks: [{id: t, run: 'true'}]}]}")),
                        Map.of());
        call(
                "PUT /v1/missions/{name}",
                Json.pretty(
                        new ApiBodies.MissionStart(
                                file.mission(), Map.of("a", file.jobs().get("a").job()))),
                "m");
        call("PUT /v1/missions/{name}/events/{event}/{request}", "", "m", "go", "r1");
        call("GET /v1/missions", "");
        call("POST /v1/missions/{name}/{ending}", "", "m", "discard");
    }

    /**
     * Sends a request until it is no longer pending, and holds both it and its answer to the
     * description.
     */
    private String call(String operation, String body, String... parameters) throws Exception {
        String[] words = operation.split(" ", 2);
        JsonNode described =
                description.get("paths").get(words[1]).get(words[0].toLowerCase(Locale.ROOT));
        JsonNode takes = described.at("/requestBody/content");
        if (takes.has("application/json")) {
            conforms(body, takes.at("/application~1json/schema"));
        }
        String path = words[1].replaceAll("\\{\\w+}", "%s").formatted((Object[]) parameters);
        String type = takes.has("multipart/form-data") ? "multipart/form-data; boundary=b" : "";
        HttpResponse<String> answer =
                Awaitility.await(operation)
                        .atMost(Checkout.PATIENCE)
                        .pollDelay(Duration.ZERO)
                        .pollInSameThread()
                        .until(
                                () -> send(words[0], path, type, body),
                                each -> !Set.of(429, 503).contains(each.statusCode()));

        assertThat(answer.statusCode()).as("%s: %s", operation, answer.body()).isIn(200, 204);
        JsonNode responses = described.get("responses");
        if (responses.has("200") || responses.has("204")) {
            JsonNode gives =
                    responses.required(Integer.toString(answer.statusCode())).path("content");
            String media = answer.headers().firstValue("Content-Type").orElse("").split(";", 2)[0];
            assertThat(gives.has(media) || answer.statusCode() == 204)
                    .as("%s answers with %s", operation, media)
                    .isTrue();
            if (gives.has("application/json")) {
                conforms(answer.body(), gives.at("/application~1json/schema"));
            }
        } else {
            assertThat(answer.previousResponse().orElseThrow().statusCode()).isEqualTo(307);
        }
        unanswered.remove(operation);
        return answer.body();
    }

    private HttpResponse<String> send(String method, String path, String type, String body)
            throws Exception {
        return client.send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .header("Content-Type", type.isEmpty() ? "application/json" : type)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /**
     * A client should pass over fields that it does not know, but this version must send none that
     * it has not described.
     */
    private void conforms(String body, JsonNode schema) throws Exception {
        ObjectNode whole = ((ObjectNode) schema).deepCopy();
        ObjectNode schemas = description.at("/components/schemas").deepCopy();
        schemas.forEach(each -> ((ObjectNode) each).put("additionalProperties", false));
        whole.set("$defs", schemas);
        assertThat(
                        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                                .getSchema(
                                        JSON.readTree(
                                                whole.toString()
                                                        .replace(
                                                                "#/components/schemas/",
                                                                "#/$defs/")))
                                .validate(JSON.readTree(body)))
                .as(body)
                .isEmpty();
    }

    @Test
    public void promtoolAcceptsTheMetricsAndOnlyTheMapperTellsOfTheCluster() throws Exception {
        Checkout.program("curl");
        Checkout.program("promtool");
        USER.json(
                "mission",
                "start",
                USER.write(
                        "idle.yaml",
                        "{buffers: [{id: in, topic: data/idle, limit: 7}], applications: [{id: a, reads: in, tasks: [{id: t, run: 'true'}]}]}"));

        USER.shell(
                        CURL
                                + "api \"$URL/metrics\" | tee other | promtool check metrics; api "
                                + mapperUrl
                                + "/metrics | tee own | promtool check metrics")
                .expect(0);

        assertThat(USER.read("own"))
                .contains(
                        "orrery_node_slots{node=\"n3\"} 1.0",
                        "orrery_buffer_limit_items{buffer=\"in\",mission=\"idle\"} 7.0");
        assertThat(USER.read("other"))
                .containsPattern("orrery_is_mapper\\{node=\"n.\"} 0.0")
                .contains("jvm_memory_used_bytes")
                .doesNotContain("orrery_nodes");
        USER.json("mission", "stop", "idle", "--discard");
    }

    @Test
    public void aJobsStatesAreAnnouncedOnEveryBroker() throws Exception {
        List<String> heard = new CopyOnWriteArrayList<>();
        MqttClient listener =
                new Visitor(USER.cluster())
                        .logIn(
                                User.parse(USER.cluster().resolve("cluster.json"))
                                        .at("/nodes/2/brokerPort")
                                        .asInt());
        try {
            listener.subscribe(
                    "orrery/+/jobs/+",
                    0,
                    (topic, message) -> {
                        JsonNode job = JSON.readTree(message.getPayload());
                        heard.add(job.get("name").asText() + " " + job.get("state").asText());
                    });
            USER.submit(
                    "{name: told, tasks: [{id: a, run: 'until [ -e \"$HOME/heard\" ]; do sleep 0.1; done; false'}]}");
            Checkout.await("it runs", () -> heard.contains("told running"));
            USER.write("heard", "");
            Checkout.await("it fails", () -> heard.contains("told failed"));

            assertThat(heard)
                    .filteredOn(line -> line.startsWith("told"))
                    .containsExactly("told waiting", "told running", "told failed");
        } finally {
            listener.disconnect();
            listener.close();
        }
    }

    @Test
    public void logsAreFollowedAsTheyGrowAndFromAttemptToAttempt() throws Exception {
        String id =
                USER.submit(
                        """
                tasks:
                - id: a
                  retries: 1
                  run: |
                    echo "start $ORRERY_ATTEMPT"
                    until [ -e "$HOME/seen" ]; do sleep 0.1; done
                    echo "end $ORRERY_ATTEMPT" >&2
                    [ "$ORRERY_ATTEMPT" = 2 ]
                """);
        User.Started follower = USER.start("logs", id, "a", "--follow");
        Checkout.await(
                "the first line comes while the task runs",
                () -> Files.readString(follower.out()).equals("start 1\n"));

        USER.write("seen", "");

        User.Result followed = follower.finish().expect(0);
        assertThat(followed.out().lines())
                .containsExactlyInAnyOrder("start 1", "end 1", "start 2", "end 2")
                .startsWith("start 1", "end 1");
        assertThat(followed.err()).contains("attempt 2, on n");
        assertThat(USER.type("logs", id, "a", "-f", "--attempt", "0").expect(2).out()).isEmpty();
    }

    @Test
    public void montageIsReplayedOnThreeNodes() throws Exception {
        String montage = Checkout.shared("data/formats/wfformat/montage.json").toString();

        User.Result ran =
                USER.type(
                                "run",
                                montage,
                                "--replay",
                                "0.02",
                                "--cluster",
                                USER.cluster().toString(),
                                "--out",
                                "mosaic",
                                "--report",
                                "mosaic.html",
                                "--json")
                        .expect(0);

        assertThat(ran.err()).contains("this is a replay");
        assertThat(ran.json().get("tasks").valueStream().map(task -> task.get("node").asText()))
                .hasSize(58)
                .containsOnly("n1", "n2", "n3");
        // The record has 73,944 bytes.
        assertThat(USER.path("mosaic/mViewer_ID0000058/unread 1")).hasSize(1479);
        assertThat(USER.read("mosaic.html")).contains("montage (replay at 0.02)");
    }

    @Test
    public void bashCompletesCommandsOptionsPathsAndIds() throws Exception {
        USER.json(
                "submit",
                USER.write("my jobs/tab.yaml", "tasks: [{id: 'a:b', run: 'true'}]"),
                "--id",
                "tabbed");

        String said =
                USER.shell(
                                """
                source <(orrery completion bash)
                tab() { COMP_LINE=$1 COMP_POINT=${#1}; _orrery || true; echo "${COMPREPLY[*]}"; }
                tab 'orrery sub'
                tab 'orrery mission st'
                tab 'orrery run my\\ jobs/'
                tab 'orrery plan x --scheduler=he'
                tab 'orrery report tab'
                tab 'orrery logs tabbed a:'
                tab 'orrery logs tabbed a --fo'
                tab 'orrery --cluster nowhere report tab'
                """)
                        .expect(0)
                        .out();

        assertThat(said.lines())
                .containsExactly(
                        "submit",
                        "start stop",
                        "my jobs/tab.yaml",
                        "heft",
                        "tabbed",
                        "b",
                        "--follow",
                        "");
    }
}
