package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.orrery.api.cluster.ClusterView;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.JobSummary;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.Failure;
import org.orrery.commands.internal.Text;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;
import org.orrery.security.Credentials;
import org.orrery.store.Parcel;
import org.orrery.store.Trees;

/**
 * A cluster, through its mapper's HTTP API. Logs and results come from the nodes that hold them.
 */
public final class ClusterClient {
    private static final String STATUS = "/v1/cluster";
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);

    private final Http http;
    private final String mapper;
    private final ClusterView status;

    private ClusterClient(Http http, String mapper, ClusterView status) {
        this.http = http;
        this.mapper = mapper;
        this.status = status;
    }

    /** Finds the mapper through the first of the nodes at {@code urls} that knows it. */
    public static ClusterClient connect(List<String> urls, Credentials credentials) throws Failure {
        Http probe = new Http(credentials.authorization(), PROBE_LIMIT);
        Set<String> tried = new HashSet<>();
        List<String> reasons = new ArrayList<>();
        Deque<String> next = new ArrayDeque<>(urls);
        while (!next.isEmpty()) {
            String url = next.remove();
            try {
                if (tried.add(url)) {
                    Http.Answer answer = probe.send("GET", url + STATUS);
                    if (answer.redirect().isEmpty()) {
                        return new ClusterClient(
                                new Http(credentials.authorization(), ANSWER_LIMIT),
                                url,
                                answer.json(ClusterView.class));
                    }
                    next.addFirst(answer.redirect().get().replace(STATUS, ""));
                }
            } catch (IOException e) {
                reasons.add(Text.cause(e));
            }
        }
        throw Failure.noCluster(reasons.isEmpty() ? "no node is the mapper" : reasons.get(0));
    }

    /** The cluster as it was on connecting. */
    public ClusterView status() {
        return status;
    }

    /** Switches the scheduler, and returns the cluster as it is then. */
    public ClusterView chooseScheduler(String name) throws IOException {
        return put(mapper + "/v1/scheduler", Json.bytes(new ApiBodies.SchedulerChoice(name)))
                .json(ClusterView.class);
    }

    /** Sends those of a parcel's blobs that the mapper's node lacks. */
    public void upload(Parcel parcel) throws IOException {
        for (Digest blob : parcel.blobs()) {
            String url = blobUrl(mapper, blob);
            if (!http.send("HEAD", url).isSuccess()) {
                http.send("PUT", url, parcel.open(blob), parcel.size(blob)).body().close();
            }
        }
    }

    /** Submits a job whose files have been uploaded. */
    public JobSummary submit(String id, Job job) throws IOException {
        return put(jobUrl(id), JobCodec.encode(job)).json(JobSummary.class);
    }

    /** A job as it is now. */
    public JobView job(String id) throws IOException {
        return http.send("GET", jobUrl(id)).json(JobView.class);
    }

    /** Cancels a job, without waiting for its processes to go. */
    public void cancel(String id) throws IOException {
        http.send("POST", jobUrl(id) + "/cancel", InputStream.nullInputStream(), 0).body().close();
    }

    /** One of an attempt's logs, which are bounded. */
    public byte[] log(TaskView.AttemptView attempt, Control.Log log) throws IOException {
        String path =
                "/v1/attempts/"
                        + URLEncoder.encode(attempt.assignment(), UTF_8)
                        + "/"
                        + log.name().toLowerCase(Locale.ROOT);
        try (InputStream body = http.send("GET", attempt.where().url() + path).body()) {
            return body.readAllBytes();
        } catch (Failure e) {
            throw Failure.noCluster("the log is on " + outOfReach(attempt.where(), e));
        }
    }

    /** Writes a result into a folder, from the first of its holders that can supply it whole. */
    public void download(JobView.Result result, Path into) throws IOException {
        String what = "the result of " + result.task();
        Failure failure =
                Failure.noCluster(what + " is on a node that is lost; 'orrery up' restarts it");
        for (Peer holder : result.holders()) {
            try {
                Trees.download(
                        result.output().digest(),
                        (blob, offset, sink) -> copy(blobUrl(holder.url(), blob), offset, sink),
                        into);
                return;
            } catch (Failure e) {
                failure = Failure.noCluster(what + " is on " + outOfReach(holder, e));
            } catch (IOException e) {
                failure =
                        Failure.failed(
                                what
                                        + " cannot be brought from "
                                        + holder.node()
                                        + " to "
                                        + into
                                        + ": "
                                        + Text.cause(e));
            }
        }
        throw failure;
    }

    private static String outOfReach(Peer node, Failure cause) {
        return node.node()
                + ", and "
                + cause.getMessage()
                + "; 'orrery up' restarts a node that has died";
    }

    private void copy(String url, long offset, OutputStream sink) throws IOException {
        try (InputStream body = http.send("GET", url).body()) {
            body.skipNBytes(offset);
            body.transferTo(sink);
        }
    }

    private Http.Answer put(String url, byte[] body) throws IOException {
        return http.send("PUT", url, new ByteArrayInputStream(body), body.length);
    }

    private String jobUrl(String id) throws Failure {
        if (!Names.isValid(id)) {
            throw Failure.badInput("there is no job '" + id + "'");
        }
        return mapper + "/v1/jobs/" + URLEncoder.encode(id, UTF_8);
    }

    private static String blobUrl(String node, Digest blob) {
        return node + "/v1/blobs/" + blob;
    }
}
