package org.orrery.web.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Relay;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;

/**
 * Version 1 of the HTTP API: who may use each route, and which node answers it. {@code
 * openapi.yaml} describes them.
 */
final class Routes {
    private static final String BLOBS = "/v1/blobs/";

    /** Who may use a route. A node may see what its maps show it anyway, and can change nothing. */
    private static final Predicate<Role> ANYONE = Role::hearsCluster;

    private static final Predicate<Role> USERS = Role::isUser;
    private static final Predicate<Role> OPERATORS = Role.OPERATOR::equals;

    private final Control control;
    private final Allowances allowances;
    private final List<Route> routes;

    Routes(Control control, Blobs blobs, Relay relay, Allowances allowances) {
        this.control = control;
        this.allowances = allowances;
        routes =
                Stream.of(
                                of(new ClusterRoutes(control)),
                                of(new JobRoutes(control, blobs)),
                                of(new MissionRoutes(control)),
                                of(new NodeRoutes(control), new BlobRoutes(control, blobs, relay)))
                        .flatMap(List::stream)
                        .toList();
    }

    List<Route> all() {
        return routes;
    }

    void serve(String method, String path, Exchange exchange) throws Refusal, IOException {
        Badge caller = exchange.caller();
        // A tree takes a request for each file, and its link sets the pace.
        if (!path.startsWith(BLOBS)) {
            allowances.spend(caller);
        }
        List<String> otherMethods = new ArrayList<>();
        for (Route route : routes) {
            Matcher match = route.path().matcher(path);
            if (!match.matches()) {
                continue;
            }
            if (!route.method().equals(method)) {
                otherMethods.add(route.method());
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
        if (otherMethods.isEmpty()) {
            throw new Refusal(Refusal.Kind.UNKNOWN, "the API has no " + path);
        }
        exchange.refuseMethod(otherMethods);
    }

    private List<Route> of(ClusterRoutes cluster) {
        return List.of(
                new Route(ANYONE, "GET /v1/cluster", atMapper(cluster::status)),
                new Route(USERS, "GET /v1/events", atMapper(cluster::events)),
                new Route(OPERATORS, "PUT /v1/scheduler", atMapper(cluster::chooseScheduler)),
                new Route(USERS, "GET /v1/upgrades", atMapper(cluster::upgrades)),
                new Route(OPERATORS, "PUT /v1/upgrades/{id}", atMapper(cluster::upgrade)),
                new Route(
                        OPERATORS,
                        "POST /v1/upgrades/{id}/cancel",
                        atMapper(cluster::cancelUpgrade)),
                new Route(USERS, "GET /v1/profiles", atMapper(cluster::profiles)),
                new Route(OPERATORS, "POST /v1/profiles", atMapper(cluster::importProfiles)),
                new Route(OPERATORS, "DELETE /v1/nodes/{id}", atMapper(cluster::retire)),
                new Route(OPERATORS, "POST /v1/nodes/{id}/restore", atMapper(cluster::restore)));
    }

    private List<Route> of(JobRoutes jobs) {
        return List.of(
                new Route(OPERATORS, "PUT /v1/jobs/{id}", atMapper(jobs::submit)),
                new Route(OPERATORS, "POST /v1/jobs/{id}", atMapper(jobs::submitForm)),
                new Route(USERS, "GET /v1/jobs/{id}", atMapper(jobs::job)),
                new Route(USERS, "GET /v1/jobs/{id}/glance", atMapper(jobs::glance)),
                new Route(USERS, "GET /v1/jobs/{id}/chart", atMapper(jobs::chart)),
                new Route(USERS, "GET /v1/jobs/{id}/tasks/{task}", atMapper(jobs::task)),
                new Route(USERS, "GET /v1/jobs/{id}/tasks/{task}/{stream}", atMapper(jobs::log)),
                new Route(USERS, "GET /v1/jobs/{id}/results", atMapper(jobs::results)),
                new Route(USERS, "GET /v1/jobs/{id}/results.zip", atMapper(jobs::zip)),
                new Route(USERS, "GET /v1/jobs/{id}/results/{task}/{path}", atMapper(jobs::result)),
                new Route(OPERATORS, "POST /v1/jobs/{id}/cancel", atMapper(jobs::cancel)),
                new Route(
                        OPERATORS,
                        "POST /v1/jobs/{id}/rounds/{round}/retry",
                        atMapper(jobs::retry)));
    }

    private List<Route> of(MissionRoutes missions) {
        return List.of(
                new Route(USERS, "GET /v1/missions", atMapper(missions::missions)),
                new Route(OPERATORS, "PUT /v1/missions/{name}", atMapper(missions::startMission)),
                new Route(
                        OPERATORS,
                        "POST /v1/missions/{name}/{ending}",
                        atMapper(missions::stopMission)),
                new Route(
                        OPERATORS,
                        "PUT /v1/missions/{name}/events/{event}/{request}",
                        atMapper(missions::trigger)));
    }

    private List<Route> of(NodeRoutes node, BlobRoutes blobs) {
        return List.of(
                new Route(ANYONE, "GET /v1/node", atNode(node::checkup)),
                new Route(ANYONE, "GET /v1/caller", node::caller),
                new Route(ANYONE, "PUT /v1/roll", node::greet),
                new Route(OPERATORS, "PUT /v1/nodes/{id}/drain", atNodeOfPath(node::drain)),
                new Route(OPERATORS, "DELETE /v1/nodes/{id}/drain", atNodeOfPath(node::drain)),
                new Route(
                        USERS,
                        "GET /v1/jobs/{id}/attempts/{assignment}/{stream}",
                        atNode(node::log)),
                new Route(USERS, "HEAD /v1/blobs/{digest}", blobs::find),
                new Route(USERS, "GET /v1/blobs/{digest}", blobs::get),
                new Route(OPERATORS, "PUT /v1/blobs/{digest}", blobs::put),
                new Route(
                        USERS,
                        "GET /metrics",
                        (path, exchange) -> Metrics.scrape(control, exchange)),
                new Route(USERS, "GET /v1/openapi.yaml", PageRoutes::description),
                new Route(USERS, "GET /", PageRoutes::home),
                new Route(USERS, "GET /ui", PageRoutes::home),
                new Route(USERS, "GET /ui/{path}", PageRoutes::page));
    }

    private Route.Handler atMapper(Route.Handler handler) {
        return (path, exchange) -> {
            Optional<Peer> elsewhere = control.mapperElsewhere();
            if (elsewhere.isPresent()) {
                exchange.redirectToMapper(elsewhere.get());
            } else {
                handler.handle(path, exchange);
            }
        };
    }

    /** It is for this node, unless it names another. */
    private Route.Handler atNode(Route.Handler handler) {
        return (path, exchange) -> serveAt(exchange.parameter("node"), handler, path, exchange);
    }

    /** It is for the node that its path names first. */
    private Route.Handler atNodeOfPath(Route.Handler handler) {
        return (path, exchange) -> serveAt(Optional.of(path.group(1)), handler, path, exchange);
    }

    private void serveAt(
            Optional<String> node, Route.Handler handler, Matcher path, Exchange exchange)
            throws Refusal, IOException {
        Optional<Peer> elsewhere =
                node.isEmpty() ? Optional.empty() : control.elsewhere(node.get());
        if (elsewhere.isPresent()) {
            exchange.redirectToNode(elsewhere.get(), exchange.path());
        } else {
            handler.handle(path, exchange);
        }
    }
}
