package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Threads;

/**
 * Has the link estimators take their measures on this node, and probes idle links if any wants
 * that.
 */
public final class LinkWatch implements AutoCloseable {
    private static final Duration MEASURE_PERIOD = Duration.ofSeconds(1);

    /** A node probes one link at a time, with this much rest between, however many it has. */
    private static final Duration PROBE_PERIOD = Duration.ofSeconds(5);

    private final PluginSet<LinkEstimator> estimators;
    private final Traffic traffic;
    private final Prober prober;
    private final Neighbourhood neighbourhood;
    private final DoubleSupplier probeSeconds;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(2, Threads.named("links"));
    private volatile Round latest = new Round(Map.of(), List.of(), false);

    /** Starts at once. {@code probeSeconds} says how long a link is idle before it is probed. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both run until their threads are shut down.
    public LinkWatch(
            PluginSet<LinkEstimator> estimators,
            Peers peers,
            Neighbourhood neighbourhood,
            DoubleSupplier probeSeconds) {
        this.estimators = estimators;
        this.traffic = peers.traffic();
        this.prober = new Prober(peers, traffic);
        this.neighbourhood = neighbourhood;
        this.probeSeconds = probeSeconds;
        threads.scheduleWithFixedDelay(
                this::measure, 0, MEASURE_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        threads.scheduleWithFixedDelay(
                this::probe,
                PROBE_PERIOD.toMillis(),
                PROBE_PERIOD.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** Each estimator's latest, by its name. */
    public Map<String, Map<String, Double>> measures() {
        return latest.measures;
    }

    /** What an operator should know of the estimators. */
    public List<String> notices() {
        return latest.notices;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void measure() {
        Map<String, Map<String, Double>> measures = new HashMap<>();
        List<String> notices = new ArrayList<>();
        boolean wantsProbes = false;
        List<Transfer> transfers = traffic.transfers();
        for (Plugin<LinkEstimator> estimator : estimators.all()) {
            try {
                Answer answer =
                        estimator.call(
                                Plugin.PROMPTLY,
                                service ->
                                        new Answer(
                                                sensible(service.measure(transfers)),
                                                service.wantsProbes()));
                wantsProbes |= answer.wantsProbes;
                if (!answer.measures.isEmpty()) {
                    measures.put(estimator.name(), answer.measures);
                }
            } catch (IOException e) {
                notices.add(
                        "the link estimator "
                                + estimator.name()
                                + " cannot measure: "
                                + e.getMessage());
            }
        }
        latest = new Round(measures, notices, wantsProbes);
    }

    private void probe() {
        double idleSeconds = probeSeconds.getAsDouble();
        if (latest.wantsProbes && idleSeconds > 0) {
            neighbourhood
                    .look()
                    .ifPresent(view -> prober.probeOne(view.peers(), view.hasWork(), idleSeconds));
        }
    }

    /** Measures travel in every report, so there are few, and each is short. */
    private static Map<String, Double> sensible(Map<String, Double> measures) {
        return measures.entrySet().stream()
                .filter(
                        each ->
                                Double.isFinite(each.getValue())
                                        && each.getKey().length() <= LinkEstimator.MAX_NAME_LENGTH)
                .limit(LinkEstimator.MAX_MEASURES)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Says who else is in the cluster, if the node's executor can tell just now. */
    public interface Neighbourhood {
        Optional<View> look();
    }

    /** The other nodes, and whether any node has work. */
    public record View(List<Peer> peers, boolean hasWork) {}

    private record Answer(Map<String, Double> measures, boolean wantsProbes) {}

    private record Round(
            Map<String, Map<String, Double>> measures, List<String> notices, boolean wantsProbes) {}
}
