package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.estimate.Durations;
import org.orrery.engine.estimate.Evidence;
import org.orrery.engine.estimate.Links;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginFault;
import org.orrery.node.internal.guard.Plugins;

/** Asks the installed estimators on the mapper's behalf, and goes on without any that fails. */
final class Estimators {
    /** A link estimator is asked for each {@code status} too, so it has little time. */
    private static final Duration LINK_LIMIT = Duration.ofSeconds(3);

    private static final Duration DURATION_LIMIT = Duration.ofSeconds(20);

    /**
     * One that has failed is left alone for this long, so that a hang does not hold up every plan.
     */
    private static final long REST_NANOS = Duration.ofSeconds(30).toNanos();

    private final Plugins plugins;
    private final Map<Plugin<?>, Fault> faults = new ConcurrentHashMap<>();

    Estimators(Plugins plugins) {
        this.plugins = plugins;
    }

    /** A snapshot with what they say of its links and its tasks. */
    Snapshot fillIn(Snapshot snapshot, Evidence evidence) {
        Snapshot.Estimates estimates = Snapshot.Estimates.NONE;
        for (Plugin<DurationEstimator> estimator : plugins.durationEstimators.all()) {
            Optional<Snapshot.Estimates> answer =
                    ask(
                            estimator,
                            DURATION_LIMIT,
                            service ->
                                    Durations.estimate(
                                            snapshot, evidence, estimator.name(), service));
            estimates = Durations.merge(estimates, answer.orElse(Snapshot.Estimates.NONE));
        }
        return snapshot.withEstimates(links(snapshot.network(), evidence).forPlanning(), estimates);
    }

    Links links(Network network, Evidence evidence) {
        Links links = new Links(network);
        for (Plugin<LinkEstimator> estimator : plugins.linkEstimators.all()) {
            ask(
                            estimator,
                            LINK_LIMIT,
                            service ->
                                    List.copyOf(
                                            service.estimate(evidence.measures(estimator.name()))))
                    .ifPresent(answer -> links.add(estimator.name(), answer));
        }
        return links;
    }

    /** What an operator should know of them. */
    List<String> problems() {
        forgetRemoved();
        return faults.values().stream().map(Fault::account).sorted().toList();
    }

    private <T, R> Optional<R> ask(
            Plugin<T> estimator, Duration limit, Plugin.Call<T, R> question) {
        forgetRemoved();
        Fault fault = faults.get(estimator);
        if (fault != null && System.nanoTime() - fault.restsUntilNanos < 0) {
            return Optional.empty();
        }
        try {
            R answer = estimator.call(limit, question);
            faults.remove(estimator);
            return Optional.of(answer);
        } catch (IOException e) {
            // An estimator that says what is wrong with its source costs nothing to ask again.
            long restNanos = e instanceof PluginFault ? REST_NANOS : 0;
            faults.put(
                    estimator,
                    new Fault(
                            "plans are made without the estimator "
                                    + estimator.name()
                                    + ": "
                                    + e.getMessage(),
                            System.nanoTime() + restNanos));
            return Optional.empty();
        }
    }

    private void forgetRemoved() {
        faults.keySet()
                .retainAll(
                        Stream.<Plugin<?>>concat(
                                        plugins.durationEstimators.all().stream(),
                                        plugins.linkEstimators.all().stream())
                                .toList());
    }

    private record Fault(String account, long restsUntilNanos) {}
}
