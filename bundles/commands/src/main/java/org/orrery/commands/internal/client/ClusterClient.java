package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.api.model.Profile;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.store.Parcel;

/**
 * A cluster, through the HTTP API of whichever node is its mapper. Logs and results come from the
 * nodes that hold them.
 */
public final class ClusterClient {
    /**
     * Long enough for the candidates to find that their mapper is gone, and for another to take
     * over.
     */
    public static final Duration TAKEOVER = Duration.ofSeconds(20);

    static final String STATUS = "/v1/cluster";
    private static final String PROFILES = "/v1/profiles";

    private static final Duration MAPPER_SILENCE = Duration.ofMinutes(2);

    /** After this, another holder of a result is tried. */
    private static final Duration NODE_SILENCE = Duration.ofSeconds(15);

    private final Http http;
    private final Http nodes;
    private final MapperLine line;
    private final ClusterView first;
    private final SmallBlobs small = new SmallBlobs();

    /** A new mapper may not know these at once, if it is cut off from the nodes that do. */
    private final Set<String> jobsSeen = ConcurrentHashMap.newKeySet();

    private ClusterClient(Http http, Http nodes, MapperLine line, ClusterView first) {
        this.http = http;
        this.nodes = nodes;
        this.line = line;
        this.first = first;
    }

    /**
     * Finds the mapper among the candidates of a cluster. It fails at once if none of them runs.
     *
     * @param patience how long to wait for a takeover, on a LAN
     */
    public static ClusterClient connect(Pass pass, Duration patience)
            throws IOException, InterruptedException {
        Candidates candidates = new Candidates(pass);
        Candidates.Found found = candidates.find(pass.scale(patience));
        pass.locate(found.status().nodes().stream().map(NodeView::peer).toList());
        return new ClusterClient(
                new Http(pass, MAPPER_SILENCE),
                new Http(pass, NODE_SILENCE),
                new MapperLine(candidates, found.url(), reason -> {}, System::nanoTime),
                found.status());
    }

    /** This cluster, for a caller that wants to know why a request takes long. */
    public ClusterClient with(Waiter waiter) {
        return new ClusterClient(http, nodes, line.with(waiter), first);
    }

    /** The cluster as it was on connecting. */
    public ClusterView status() {
        return first;
    }

    /** The cluster as it is now. */
    public ClusterView freshStatus() throws IOException, InterruptedException {
        return line.ask(mapper -> http.send("GET", mapper + STATUS).json(ClusterView.class));
    }

    /** Switches the scheduler, and returns the cluster as it is then. */
    public ClusterView chooseScheduler(String name) throws IOException, InterruptedException {
        byte[] choice = Json.bytes(new ApiBodies.SchedulerChoice(name));
        return line.ask(
                mapper ->
                        http.send("PUT", mapper + "/v1/scheduler", choice).json(ClusterView.class));
    }

    /**
     * Submits a job, with those blobs of its files that the mapper's node lacks, and returns once
     * it is safe.
     */
    public JobSummary submit(String id, Job job, List<Parcel> parcels)
            throws IOException, InterruptedException {
        String path = jobPath(id);
        byte[] definition = JobCodec.encode(job);
        return line.ask(
                mapper ->
                        Upload.of(http, mapper, parcels)
                                .before(
                                        node ->
                                                http.send("PUT", node + path, definition)
                                                        .json(JobSummary.class)));
    }

    /** Opens a way to it for a browser, on any free port if {@code port} is 0. */
    public Gateway gateway(int port) throws IOException {
        return new Gateway(http, nodes, line, port);
    }

    /** Its missions. */
    public MissionClient missions() {
        return new MissionClient(http, line);
    }

    /** Its rollouts. */
    public UpgradeClient upgrades() {
        return new UpgradeClient(http, line);
    }

    /** A job as it is now. */
    public JobView job(String id) throws IOException, InterruptedException {
        return look(id, jobPath(id), JobView.class);
    }

    /** The same, for watching it. */
    public Glance glance(String id) throws IOException, InterruptedException {
        return look(id, jobPath(id) + "/glance", Glance.class);
    }

    /** One task of it. */
    public TaskView task(String id, String task) throws IOException, InterruptedException {
        return look(id, jobPath(id) + "/tasks/" + URLEncoder.encode(task, UTF_8), TaskView.class);
    }

    private <T> T look(String id, String path, Class<T> view)
            throws IOException, InterruptedException {
        T job =
                line.ask(
                        mapper -> {
                            Http.Answer answer = http.send("GET", mapper + path);
                            try {
                                return answer.json(view);
                            } catch (Failure e) {
                                throw answer.isNotFound() && jobsSeen.contains(id)
                                        ? Failure.noCluster(String.valueOf(e.getMessage()))
                                        : e;
                            }
                        });
        jobsSeen.add(id);
        return job;
    }

    /** Cancels a job, without waiting for its processes to go. */
    public JobSummary cancel(String id) throws IOException, InterruptedException {
        return post(jobPath(id) + "/cancel");
    }

    /** Opens a job again that has failed or was cancelled. */
    public JobSummary retry(JobView ended) throws IOException, InterruptedException {
        return post(jobPath(ended.id()) + "/rounds/" + ended.round() + "/retry");
    }

    /** What the cluster has learnt of its tasks. */
    public List<Profile> profiles() throws IOException, InterruptedException {
        return line.ask(
                        mapper ->
                                http.send("GET", mapper + PROFILES)
                                        .json(ProfileFile.Contents.class))
                .file()
                .profiles();
    }

    /** Adds profiles to the cluster's, and returns once they are safe. */
    public void importProfiles(List<Profile> profiles) throws IOException, InterruptedException {
        byte[] body = Json.bytes(new ProfileFile(profiles).contents());
        line.ask(mapper -> http.send("POST", mapper + PROFILES, body).bytes());
    }

    /** Tells a node to take no new work and hand over its files, or to take work again. */
    public void setDraining(NodeView node, boolean draining) throws IOException {
        nodes.send(draining ? "PUT" : "DELETE", node.peer(), nodePath(node) + "/drain")
                .body()
                .close();
    }

    /** Clears a node's record of lost votes, and returns the cluster as it is then. */
    public ClusterView restore(NodeView node) throws IOException, InterruptedException {
        return line.ask(
                mapper ->
                        http.send("POST", mapper + nodePath(node) + "/restore", new byte[0])
                                .json(ClusterView.class));
    }

    /** Has the mapper wait no more for a node that will not be back. */
    public void retire(NodeView node) throws IOException, InterruptedException {
        line.ask(mapper -> http.send("DELETE", mapper + nodePath(node)).bytes());
    }

    /**
     * One of an attempt's logs, which are bounded, from one of its nodes and from {@code offset}
     * on.
     */
    public byte[] log(String job, String assignment, Peer where, Control.Log log, long offset)
            throws IOException {
        String path =
                jobPath(job)
                        + "/attempts/"
                        + URLEncoder.encode(assignment, UTF_8)
                        + "/"
                        + log.name().toLowerCase(Locale.ROOT)
                        + "?offset="
                        + offset;
        if (where.urls().isEmpty()) {
            throw Failure.noCluster(
                    "the log is on " + where.node() + ", which has left the cluster");
        }
        try {
            return nodes.send("GET", where, path).bytes();
        } catch (Failure e) {
            throw e.isBadInput()
                    ? e
                    : Failure.noCluster("the log is on " + Download.outOfReach(where, e));
        }
    }

    /** Writes one of a job's results into a folder. */
    public void download(String job, JobView.Result result, Path into)
            throws IOException, InterruptedException {
        new Download(nodes, small, line::mapper, result, into).run(() -> job(job));
    }

    private JobSummary post(String path) throws IOException, InterruptedException {
        return line.ask(
                mapper -> http.send("POST", mapper + path, new byte[0]).json(JobSummary.class));
    }

    private static String nodePath(NodeView node) {
        return "/v1/nodes/" + URLEncoder.encode(node.id(), UTF_8);
    }

    private static String jobPath(String id) throws Failure {
        if (!Names.isValid(id)) {
            throw Failure.badInput("there is no job '" + id + "'");
        }
        return "/v1/jobs/" + URLEncoder.encode(id, UTF_8);
    }
}
