package org.orrery.commands.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.model.Priority;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.Failure;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobSummary;

/** The client against two candidates that a test plays. */
public class ClusterClientTest {

    private final CountDownLatch testIsOver = new CountDownLatch(1);
    private final List<String> reasons = new CopyOnWriteArrayList<>();
    private volatile Role serversRole = Role.CANDIDATE;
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
                        send(exchange, 202, new ApiBodies.Failure("it is being copied"));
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
        first.onJob =
                exchange -> send(exchange, 404, new ApiBodies.Failure("there is no job 'job'"));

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
                    send(exchange, 429, new ApiBodies.Failure("too many"));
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
            return 1;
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
                            send(exchange, 503, new ApiBodies.Failure(id + " hears no mapper"));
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
