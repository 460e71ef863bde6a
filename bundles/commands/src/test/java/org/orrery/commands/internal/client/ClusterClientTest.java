package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Priority;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.ApiBodies.Failure.Kind;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.store.Parcel;

/** The client against two candidates that a test plays. */
public class ClusterClientTest {

    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    private final CountDownLatch testIsOver = new CountDownLatch(1);
    private final List<String> reasons = new CopyOnWriteArrayList<>();
    private volatile Role serversRole = Role.CANDIDATE;
    private volatile double slowness = 1;
    private Candidate first;
    private Candidate second;
    private final Pass pass = new PlainPass();

    @Before
    public void start() throws IOException {
        first = new Candidate("n1");
        second = new Candidate("n2");
        first.isMapper = true;
    }

    @After
    public void stop() {
        testIsOver.countDown();
        first.server.stop(0);
        second.server.stop(0);
    }

    private ClusterClient connect() throws Exception {
        return ClusterClient.connect(pass, Duration.ofMinutes(5)).with(reasons::add);
    }

    @Test
    public void aRequestWhoseReplyIsLostIsRepeatedAtTheNextMapper() throws Exception {
        ClusterClient cluster = connect();
        first.onJob =
                exchange -> {
                    first.isMapper = false;
                    second.isMapper = true;
                    exchange.sendResponseHeaders(200, 1000);
                    exchange.getResponseBody().write('{');
                    exchange.close();
                };

        assertThat(cluster.cancel("job").name()).isEqualTo("n2");
    }

    @Test
    public void aFrozenMapperIsLeftOnceAnotherHasTakenOver() throws Exception {
        ClusterClient cluster = connect();
        first.isFrozen = true;
        second.isMapper = true;

        assertThat(cluster.cancel("job").name()).isEqualTo("n2");
        assertThat(connect().status().mapper()).isEqualTo("n2");
    }

    @Test
    public void aMapperThatRestartsAtAnotherAddressIsFollowed() throws Exception {
        ClusterClient cluster = connect();
        Candidate before = first;
        first = new Candidate("moved");
        first.isMapper = true;
        before.server.stop(0);

        assertThat(cluster.cancel("job").name()).isEqualTo("moved");
    }

    @Test
    public void whatIsPendingIsAskedAgainAndTheUserToldWhy() throws Exception {
        ClusterClient cluster = connect();
        Reply done = first.onJob;
        first.onJob =
                exchange -> {
                    if (reasons.isEmpty()) {
                        refuse(exchange, Kind.PENDING, "it is being copied");
                    } else {
                        done.to(exchange);
                    }
                };

        assertThat(cluster.cancel("job").name()).isEqualTo("n1");
        assertThat(reasons).containsExactly("it is being copied");
    }

    @Test
    public void aRefusalIsNotRepeated() throws Exception {
        ClusterClient cluster = connect();
        first.onJob = exchange -> refuse(exchange, Kind.UNKNOWN, "there is no job 'job'");

        assertThatThrownBy(() -> cluster.job("job")).hasMessage("there is no job 'job'");
        assertThat(reasons).isEmpty();
    }

    @Test
    public void aFollowerLeadsToAMapperThatHasMoved() throws Exception {
        first.server.stop(0);
        Candidate moved = new Candidate("moved");
        moved.isMapper = true;
        second.mapperUrls = first.url() + " " + moved.url();
        try {
            assertThat(connect().status().mapper()).isEqualTo("moved");
        } finally {
            moved.server.stop(0);
        }
    }

    @Test
    public void aWorkerIsNotTakenForTheMapper() {
        serversRole = Role.WORKER;

        assertThatThrownBy(this::connect).hasMessageStartingWith("another node, any, answers at");
    }

    @Test
    public void aCallerThatIsTooEagerWaitsAndAsksAgain() throws Exception {
        ClusterClient cluster = connect();
        Reply done = first.onJob;
        first.onJob =
                exchange -> {
                    first.onJob = done;
                    refuse(exchange, Kind.TOO_MANY, "too many");
                };

        assertThat(cluster.cancel("job").name()).isEqualTo("n1");
    }

    @Test
    public void noTakeoverIsWaitedForWhenNoCandidateRuns() {
        stop();

        assertThatThrownBy(this::connect)
                .isInstanceOf(Failure.class)
                .hasMessageContaining("does not answer");
    }

    @Test
    public void patienceRunsFromTheFirstFailureSinceTheMapperLastAnswered() throws Exception {
        IOException lost = Failure.noCluster("lost");

        assertThat(askThroughLongTries(lost)).isEqualTo("answer");
        assertThat(askThroughLongTries(lost, new Http.NotYet("busy"), lost)).isEqualTo("answer");
        assertThatThrownBy(() -> askThroughLongTries(lost, lost)).isSameAs(lost);
    }

    @Test
    public void whatHasArrivedIsRenewedDuringALongUploadAndDuringTheClaim() throws Exception {
        Parcel found = Parcel.of("a", Files.writeString(folder.newFile().toPath(), "found"));
        Parcel slow = Parcel.of("b", Files.writeString(folder.newFile().toPath(), "slow"));
        String foundPath = Http.blobPath(Digest.of("found".getBytes(UTF_8)));
        String slowPath = Http.blobPath(Digest.of("slow".getBytes(UTF_8)));
        List<String> heads = new CopyOnWriteArrayList<>();
        first.onJob =
                exchange -> {
                    String path = exchange.getRequestURI().getPath();
                    boolean isHead = exchange.getRequestMethod().equals("HEAD");
                    if (isHead) {
                        heads.add(path);
                    } else {
                        awaitAnother(foundPath, heads);
                    }
                    exchange.sendResponseHeaders(isHead && path.equals(slowPath) ? 404 : 204, -1);
                    exchange.close();
                };

        String claimedAt =
                new Upload(
                                new Http(pass, Duration.ofMinutes(5)),
                                first.url(),
                                List.of(found, slow),
                                Duration.ofMillis(10))
                        .before(
                                node -> {
                                    awaitAnother(slowPath, heads);
                                    return node;
                                });

        assertThat(claimedAt).isEqualTo(first.url());
    }

    private static void awaitAnother(String path, List<String> paths) {
        int before = Collections.frequency(paths, path);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Collections.frequency(paths, path) > before);
    }

    @Test
    public void theWaitForAHolderOfAResultGoesByTheLinkProfile() {
        slowness = 0;
        JobView.Result result =
                new JobView.Result("a", new Content(Digest.of(new byte[0]), 0), List.of());
        Download download =
                new Download(
                        new Http(pass, Duration.ZERO),
                        new SmallBlobs(),
                        first::url,
                        result,
                        folder.getRoot().toPath());

        assertThatThrownBy(
                        () ->
                                download.run(
                                        () -> {
                                            throw new AssertionError("it has waited");
                                        }))
                .hasMessageContaining("is on no node in reach");
    }

    /** Each try takes as long as the whole patience, and the first ones end as given. */
    private String askThroughLongTries(IOException... setbacks) throws Exception {
        AtomicLong clockNanos = new AtomicLong();
        Iterator<IOException> next = List.of(setbacks).iterator();
        Candidates candidates = new Candidates(pass);
        return new MapperLine(candidates, first.url(), reasons::add, clockNanos::get)
                .ask(
                        mapper -> {
                            clockNanos.addAndGet(MapperLine.PATIENCE.toNanos());
                            if (next.hasNext()) {
                                throw next.next();
                            }
                            return "answer";
                        });
    }

    private static void refuse(HttpExchange exchange, Kind kind, String cause) throws IOException {
        send(exchange, kind.status(), new ApiBodies.Failure(kind, cause));
    }

    private static void send(HttpExchange exchange, int status, Object body) throws IOException {
        byte[] bytes = Json.bytes(body);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    /** Takes every server for a candidate, with no TLS. */
    private final class PlainPass implements Pass {
        @Override
        public Badge connect(HttpURLConnection request) throws IOException {
            request.connect();
            return new Badge("any", serversRole, 1);
        }

        @Override
        public List<String> candidateUrls() {
            return List.of(first.url(), second.url());
        }

        @Override
        public double slowness() {
            return slowness;
        }

        @Override
        public long rollVersion() {
            return 1;
        }

        @Override
        public String signedRoll() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void adopt(String signedRoll) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void locate(List<Peer> nodes) {}
    }

    private interface Reply {
        void to(HttpExchange exchange) throws IOException;
    }

    private final class Candidate {
        final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        volatile boolean isMapper;
        volatile boolean isFrozen;
        volatile String mapperUrls;
        volatile Reply onJob;

        Candidate(String id) throws IOException {
            onJob =
                    exchange ->
                            send(
                                    exchange,
                                    200,
                                    new JobSummary(
                                            "job", id, JobState.CANCELLED, Priority.LOW, 0, 0, 1));
            server.createContext(
                    "/",
                    exchange -> {
                        if (isFrozen) {
                            freeze();
                        } else if (mapperUrls != null) {
                            exchange.getResponseHeaders()
                                    .set("Location", mapperUrls.split(" ", -1)[0]);
                            exchange.getResponseHeaders().set(ApiBodies.MAPPER_HEADER, mapperUrls);
                            send(exchange, 307, "");
                        } else if (!isMapper) {
                            refuse(exchange, Kind.UNAVAILABLE, id + " hears no mapper");
                        } else if (exchange.getRequestURI()
                                .getPath()
                                .equals(ClusterClient.STATUS)) {
                            send(
                                    exchange,
                                    200,
                                    new ClusterView(
                                            id, true, "heft", null, List.of(), List.of(), List.of(),
                                            List.of(), List.of()));
                        } else {
                            onJob.to(exchange);
                        }
                    });
            server.setExecutor(Errands::run);
            server.start();
        }

        String url() {
            return "http://127.0.0.1:" + server.getAddress().getPort();
        }

        private void freeze() throws IOException {
            try {
                testIsOver.await();
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        }
    }
}
