package org.orrery.web.internal;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;

/** Version 1 of the HTTP API, as {@code docs/http-api.md} describes it. */
final class Routes {
    private static final String NAME = "([^/]+)";
    private static final String DIGEST = "([0-9a-f]{64})";

    private final Control control;
    private final Blobs blobs;
    private final List<Route> routes =
            List.of(
                    new Route("GET /v1/cluster", atMapper(this::status)),
                    new Route("PUT /v1/scheduler", atMapper(this::chooseScheduler)),
                    new Route("PUT /v1/jobs/" + NAME, atMapper(this::submit)),
                    new Route("GET /v1/jobs/" + NAME, atMapper(this::job)),
                    new Route("POST /v1/jobs/" + NAME + "/cancel", atMapper(this::cancel)),
                    new Route(
                            "POST /v1/jobs/" + NAME + "/rounds/(\\d{1,9})/retry",
                            atMapper(this::retry)),
                    new Route("GET /v1/missions", atMapper(this::missions)),
                    new Route("PUT /v1/missions/" + NAME, atMapper(this::startMission)),
                    new Route(
                            "POST /v1/missions/" + NAME + "/(stop|discard)",
                            atMapper(this::stopMission)),
                    new Route(
                            "PUT /v1/missions/" + NAME + "/events/" + NAME + "/" + NAME,
                            atMapper(this::trigger)),
                    new Route("GET /v1/profiles", atMapper(this::profiles)),
                    new Route("POST /v1/profiles", atMapper(this::importProfiles)),
                    new Route("DELETE /v1/nodes/" + NAME, atMapper(this::retire)),
                    new Route("POST /v1/nodes/" + NAME + "/restore", atMapper(this::restore)),
                    new Route("(PUT|DELETE) /v1/drain", this::drain),
                    new Route("HEAD /v1/blobs/" + DIGEST, this::findBlob),
                    new Route("GET /v1/blobs/" + DIGEST, this::getBlob),
                    new Route("PUT /v1/blobs/" + DIGEST, this::putBlob),
                    new Route(
                            "GET /v1/jobs/" + NAME + "/attempts/" + NAME + "/(stdout|stderr)",
                            this::log));

    Routes(Control control, Blobs blobs) {
        this.control = control;
        this.blobs = blobs;
    }

    void serve(String method, String path, Exchange exchange) throws Refusal, IOException {
        for (Route route : routes) {
            Matcher match = route.request().matcher(method + " " + path);
            if (match.matches()) {
                route.handler().handle(match, exchange);
                return;
            }
        }
        throw new Refusal(Refusal.Kind.UNKNOWN, "the API has no " + method + " " + path);
    }

    private Handler atMapper(Handler handler) {
        return (path, exchange) -> {
            Optional<String> elsewhere = control.mapperElsewhere();
            if (elsewhere.isPresent()) {
                exchange.redirect(elsewhere.get());
            } else {
                handler.handle(path, exchange);
            }
        };
    }

    private void status(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.status());
    }

    private void chooseScheduler(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.chooseScheduler(
                Objects.toString(
                        Json.read(exchange.boundedBody(), ApiBodies.SchedulerChoice.class).name(),
                        ""));
        status(path, exchange);
    }

    private void submit(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.submit(path.group(1), JobCodec.decode(exchange.boundedBody())));
    }

    private void job(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.job(path.group(1)));
    }

    private void cancel(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.cancel(path.group(1)));
    }

    private void retry(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.retry(path.group(1), Integer.parseInt(path.group(2))));
    }

    private void missions(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Missions(control.missions()));
    }

    private void startMission(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.MissionStart start =
                Json.read(exchange.boundedBody(), ApiBodies.MissionStart.class);
        if (!start.mission().name().equals(path.group(1))) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "the mission in the body has another name than the one in the path");
        }
        exchange.json(control.startMission(start.mission(), start.jobs()));
    }

    private void stopMission(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.stopMission(path.group(1), path.group(2).equals("discard")));
    }

    private void trigger(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.trigger(path.group(1), path.group(2), path.group(3)));
    }

    private void profiles(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Profiles(control.profiles()));
    }

    private void importProfiles(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.importProfiles(
                Json.read(exchange.boundedBody(), ApiBodies.Profiles.class).profiles());
        exchange.done();
    }

    private void retire(Matcher path, Exchange exchange) throws Refusal {
        control.retire(path.group(1));
        exchange.done();
    }

    private void restore(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.restore(path.group(1));
        status(path, exchange);
    }

    private void drain(Matcher request, Exchange exchange) throws Refusal {
        control.drain(request.group(1).equals("PUT"));
        exchange.done();
    }

    private void findBlob(Matcher path, Exchange exchange) throws Refusal, IOException {
        Digest digest = new Digest(path.group(1));
        if (blobs.size(digest).isEmpty()) {
            throw missing(digest);
        }
        exchange.done();
    }

    private void getBlob(Matcher path, Exchange exchange) throws Refusal, IOException {
        Digest digest = new Digest(path.group(1));
        try {
            exchange.stream(blobs.open(digest, 0));
        } catch (NoSuchFileException e) {
            throw missing(digest);
        }
    }

    private void putBlob(Matcher path, Exchange exchange) throws IOException {
        blobs.put(new Digest(path.group(1)), exchange.body());
        exchange.done();
    }

    private void log(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.stream(
                control.log(
                        path.group(1),
                        path.group(2),
                        Control.Log.valueOf(path.group(3).toUpperCase(Locale.ROOT))));
    }

    private static Refusal missing(Digest digest) {
        return new Refusal(Refusal.Kind.UNKNOWN, "this node has no blob " + digest);
    }

    private interface Handler {
        void handle(Matcher path, Exchange exchange) throws Refusal, IOException;
    }

    private record Route(Pattern request, Handler handler) {
        Route(String request, Handler handler) {
            this(Pattern.compile(request), handler);
        }
    }
}
