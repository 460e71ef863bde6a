package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.mission.Mission;
import org.orrery.store.Parcel;

/** A cluster's missions, through the HTTP API of its mapper. */
public final class MissionClient {
    private static final String MISSIONS = "/v1/missions";

    private final Http http;
    private final MapperLine line;

    MissionClient(Http http, MapperLine line) {
        this.http = http;
        this.line = line;
    }

    /**
     * Starts a mission, with those blobs of its files that the mapper's node lacks, and returns
     * once it is safe.
     *
     * @param jobs by application
     */
    public MissionView start(Mission mission, Map<String, Job> jobs, List<Parcel> parcels)
            throws IOException, InterruptedException {
        String path = path(mission.name());
        byte[] body = Json.bytes(new ApiBodies.MissionStart(mission, jobs));
        return line.ask(
                mapper ->
                        Upload.of(http, mapper, parcels)
                                .before(
                                        node ->
                                                http.send("PUT", node + path, body)
                                                        .json(MissionView.class)));
    }

    /** Stops a mission, and may delete its items and its files. */
    public MissionView stop(String name, boolean discard) throws IOException, InterruptedException {
        return send("POST", path(name) + (discard ? "/discard" : "/stop"));
    }

    /** Raises an event once, however often the request has to be sent. */
    public MissionView trigger(String name, String event) throws IOException, InterruptedException {
        if (!Names.isValid(event)) {
            throw Failure.badInput("'" + event + "' cannot be an event's name: " + Names.RULE);
        }
        return send(
                "PUT",
                path(name)
                        + "/events/"
                        + URLEncoder.encode(event, UTF_8)
                        + "/"
                        + UUID.randomUUID());
    }

    /** Those that run, or are stopped and keep their buffers. */
    public List<MissionView> all() throws IOException, InterruptedException {
        return line.ask(
                        mapper ->
                                http.send("GET", mapper + MISSIONS).json(ApiBodies.Missions.class))
                .missions();
    }

    private MissionView send(String method, String path) throws IOException, InterruptedException {
        return line.ask(
                mapper -> http.send(method, mapper + path, new byte[0]).json(MissionView.class));
    }

    private static String path(String name) throws Failure {
        if (!Names.isValid(name)) {
            throw Failure.badInput("there is no mission '" + name + "'");
        }
        return MISSIONS + "/" + URLEncoder.encode(name, UTF_8);
    }
}
