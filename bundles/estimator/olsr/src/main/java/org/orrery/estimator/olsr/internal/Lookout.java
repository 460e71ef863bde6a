package org.orrery.estimator.olsr.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Watches a node's routing daemon and its radio, under one set of settings. */
final class Lookout {
    /** Looks come about once a second, and a topology is far larger and slower than a survey. */
    static final int LOOKS_PER_TOPOLOGY = 5;

    private final OlsrSettings settings;
    private final @Nullable Source topology;
    private final @Nullable Source survey;
    private final IdleMeter meter = new IdleMeter();
    private volatile List<Mesh> meshes = List.of();
    private int looksUntilTopology;

    Lookout(OlsrSettings settings) {
        this.settings = settings;
        Duration limit = Duration.ofSeconds(settings.commandTimeoutSeconds());
        topology = Source.of(settings.topologyFile(), settings.topologyCommand(), limit);
        survey = Source.of(settings.surveyFile(), settings.surveyCommand(), limit);
    }

    /** Where this node is in the mesh, and how its radio fares. */
    synchronized Station look() throws IOException, InterruptedException {
        if (topology == null) {
            throw new IOException(
                    "set topologyCommand or topologyFile in " + OlsrEstimator.PID + ".cfg");
        }
        if (looksUntilTopology == 0) {
            refresh(topology);
        }
        looksUntilTopology--;
        return new Station(ownRouters(topology), radio());
    }

    /** The graphs of the latest topology; none if it could not be read. */
    List<Mesh> meshes() {
        return meshes;
    }

    int carrierSenseHops() {
        return Math.max(1, settings.carrierSenseHops());
    }

    private void refresh(Source source) throws IOException, InterruptedException {
        try {
            meshes = source.read(NetJson::read);
        } catch (IOException e) {
            // Routes that may be long gone must not outrank what other estimators measure.
            meshes = List.of();
            throw e;
        }
        looksUntilTopology = LOOKS_PER_TOPOLOGY;
    }

    /** A dual-stack router has one id in the IPv4 graph and another in the IPv6 graph. */
    private Set<String> ownRouters(Source source) throws IOException {
        String address = settings.address().strip();
        Set<String> routers = new TreeSet<>();
        for (Mesh mesh : meshes) {
            Set<String> found =
                    address.isEmpty()
                            ? Optional.ofNullable(mesh.viewpoint()).map(Set::of).orElse(Set.of())
                            : mesh.directory().routersServing(address);
            if (found.size() > 1) {
                throw new IOException(
                        "%s: the routers %s all serve %s; set address to the id of this node's"
                                .formatted(source, found, address));
            }
            routers.addAll(found);
        }
        if (routers.isEmpty()) {
            throw new IOException(
                    address.isEmpty()
                            ? source + ": there is no router_id; set address to this node's"
                            : source
                                    + ": no router has the address "
                                    + address
                                    + " or its network");
        }
        return routers;
    }

    private @Nullable Radio radio() throws IOException, InterruptedException {
        if (survey == null) {
            return null;
        }
        if (settings.capacityBytesPerSecond() <= 0) {
            throw new IOException(
                    "capacityBytesPerSecond in " + OlsrEstimator.PID + ".cfg must be above 0");
        }
        OptionalDouble idle = meter.idleAfter(survey.read(SurveyDump::read));
        if (idle.isEmpty()) {
            throw new IOException(survey + ": the channel in use has an active time of 0 ms");
        }
        return new Radio(
                idle.getAsDouble(),
                (double) settings.capacityBytesPerSecond(),
                settings.carrierSenseNodes());
    }
}
