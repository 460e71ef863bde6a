package org.orrery.web.internal;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.model.Upgrade;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;

/** Version 1 of the HTTP API, as {@code docs/http-api.md} describes it. */
final class Routes {
    private static final String NAME = "([^/]+)";
    private static final String DIGEST = "([0-9a-f]{64})";

    private static final String BLOBS = "/v1/blobs/";

    /** Who may use a route. A node may see what its maps show it anyway, and can change nothing. */
    private static final Predicate<Role> ANYONE = Role::hearsCluster;

    private static final Predicate<Role> USERS = Role::isUser;
    private static final Predicate<Role> OPERATORS = Role.OPERATOR::equals;

    private final Control control;
    private final Allowances allowances;
    private final List<Route> routes;

    Routes(Control control, BlobRoutes blobs, Allowances allowances) {
        this.control = control;
        this.allowances = allowances;
        String job = "/v1/jobs/" + NAME;
        String mission = "/v1/missions/" + NAME;
        routes =
                List.of(
                        new Route(ANYONE, "GET /v1/cluster", atMapper(this::status)),
                        new Route(OPERATORS, "PUT /v1/scheduler", atMapper(this::chooseScheduler)),
                        new Route(OPERATORS, "PUT " + job, atMapper(this::submit)),
                        new Route(USERS, "GET " + job, atMapper(this::job)),
                        new Route(USERS, "GET " + job + "/glance", atMapper(this::glance)),
                        new Route(OPERATORS, "POST " + job + "/cancel", atMapper(this::cancel)),
                        new Route(
                                OPERATORS,
                                "POST " + job + "/rounds/(\\d{1,9})/retry",
                                atMapper(this::retry)),
                        new Route(USERS, "GET /v1/missions", atMapper(this::missions)),
                        new Route(OPERATORS, "PUT " + mission, atMapper(this::startMission)),
                        new Route(
                                OPERATORS,
                                "POST " + mission + "/(stop|discard)",
                                atMapper(this::stopMission)),
                        new Route(
                                OPERATORS,
                                "PUT " + mission + "/events/" + NAME + "/" + NAME,
                                atMapper(this::trigger)),
                        new Route(USERS, "GET /v1/upgrades", atMapper(this::upgrades)),
                        new Route(OPERATORS, "PUT /v1/upgrades/" + NAME, atMapper(this::upgrade)),
                        new Route(
                                OPERATORS,
                                "POST /v1/upgrades/" + NAME + "/cancel",
                                atMapper(this::cancelUpgrade)),
                        new Route(USERS, "GET /v1/profiles", atMapper(this::profiles)),
                        new Route(OPERATORS, "POST /v1/profiles", atMapper(this::importProfiles)),
                        new Route(OPERATORS, "DELETE /v1/nodes/" + NAME, atMapper(this::retire)),
                        new Route(
                                OPERATORS,
                                "POST /v1/nodes/" + NAME + "/restore",
                                atMapper(this::restore)),
                        new Route(
                                ANYONE,
                                "GET /v1/node",
                                (path, exchange) -> exchange.json(control.checkup())),
                        new Route(ANYONE, "PUT /v1/roll", this::greet),
                        new Route(OPERATORS, "(PUT|DELETE) /v1/drain", this::drain),
                        new Route(
                                USERS,
                                "GET " + job + "/attempts/" + NAME + "/(stdout|stderr)",
                                this::log),
                        new Route(USERS, "HEAD " + BLOBS + DIGEST, blobs::find),
                        new Route(USERS, "GET " + BLOBS + DIGEST, blobs::get),
                        new Route(OPERATORS, "PUT " + BLOBS + DIGEST, blobs::put));
    }

    void serve(String method, String path, Exchange exchange) throws Refusal, IOException {
        Badge caller = exchange.caller();
        // A tree takes a request for each file, and its link sets the pace.
        if (!path.startsWith(BLOBS)) {
            allowances.spend(caller);
        }
        for (Route route : routes) {
            Matcher match = route.request().matcher(method + " " + path);
            if (!match.matches()) {
                continue;
            }
            if (!route.isFor().test(caller.role())) {
                throw new Refusal(
                        Refusal.Kind.FORBIDDEN,
                        "%s has a %s's credential, and this needs %s"
                                .formatted(
                                        caller.name(),
                                        caller.role().word(),
                                        route.isFor().test(Role.READER)
                                                ? "a reader's or an operator's"
                                                : "an operator's"));
            }
            route.handler().handle(match, exchange);
            return;
        }
        throw new Refusal(Refusal.Kind.UNKNOWN, "the API has no " + method + " " + path);
    }

    private Handler atMapper(Handler handler) {
        return (path, exchange) -> {
            Optional<Peer> elsewhere = control.mapperElsewhere();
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

    private void glance(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.glance(path.group(1)));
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

    private void upgrades(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Upgrades(control.upgrades()));
    }

    private void upgrade(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.UpgradeOrder order =
                Json.read(exchange.boundedBody(), ApiBodies.UpgradeOrder.class);
        Upgrade upgrade;
        try {
            upgrade =
                    new Upgrade(
                            order.name(),
                            order.file(),
                            order.undoes(),
                            Objects.requireNonNullElse(order.nodes(), List.of()),
                            exchange.caller().name(),
                            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.INVALID, String.valueOf(e.getMessage()));
        }
        exchange.json(control.upgrade(path.group(1), upgrade));
    }

    private void cancelUpgrade(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.cancelUpgrade(path.group(1)));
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

    private void greet(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.Greeting greeting = Json.read(exchange.boundedBody(), ApiBodies.Greeting.class);
        Badge caller = exchange.caller();
        Peer candidate =
                caller.role() == Role.CANDIDATE && !greeting.urls().isEmpty()
                        ? new Peer(caller.name(), greeting.urls())
                        : null;
        exchange.json(new ApiBodies.Greeting(control.greet(greeting.roll(), candidate), List.of()));
    }

    private void log(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.stream(
                control.log(
                        path.group(1),
                        path.group(2),
                        Control.Log.valueOf(path.group(3).toUpperCase(Locale.ROOT))));
    }

    private interface Handler {
        void handle(Matcher path, Exchange exchange) throws Refusal, IOException;
    }

    private record Route(Predicate<Role> isFor, Pattern request, Handler handler) {
        Route(Predicate<Role> isFor, String request, Handler handler) {
            this(isFor, Pattern.compile(request), handler);
        }
    }
}
