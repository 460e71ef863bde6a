package org.orrery.estimator.transfers.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.model.Figures;
import org.orrery.api.model.Link;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.propertytypes.ServiceRanking;

/** Takes a link to be as fast as its latest transfers were. */
@Component
@PluginName("transfers")
@ServiceRanking(-1)
public final class TransferEstimator implements LinkEstimator {
    /** Older transfers count only until there is this much time to go by, or this many bytes. */
    private static final double AMPLE_SECONDS = 0.3;

    private static final long AMPLE_BYTES = 1 << 20;

    /** Fewer bytes in less time show the whims of buffers and schedulers, and not a link's rate. */
    private static final double LEAST_SECONDS = 0.05;

    private static final long LEAST_BYTES = 8 << 10;

    /** Comes before a peer's id in the name of a measure that rests on a probe. No id holds it. */
    private static final String PROBED = "?";

    /** Nodes move, so nothing is said of a link on older evidence. */
    private static final double STALE_SECONDS = Duration.ofHours(1).toSeconds();

    @Override
    public Map<String, Double> measure(List<Transfer> transfers) {
        Map<String, Double> rates = new TreeMap<>();
        transfers.stream()
                .filter(transfer -> transfer.ageSeconds() < STALE_SECONDS)
                .collect(Collectors.groupingBy(Transfer::from))
                .forEach(
                        (peer, latest) -> {
                            String name =
                                    latest.get(latest.size() - 1).isProbe() ? PROBED + peer : peer;
                            rate(latest)
                                    .ifPresent(
                                            rate ->
                                                    rates.put(
                                                            name, Figures.measured("rate", rate)));
                        });
        return rates;
    }

    /** A real transfer, in either direction, says more of a link than a probe. */
    @Override
    public List<Link> estimate(Map<String, Map<String, Double>> measures) {
        Map<List<String>, Double> rates = byPair(measures, true);
        rates.putAll(byPair(measures, false));
        return rates.entrySet().stream()
                .map(pair -> new Link(pair.getKey().get(0), pair.getKey().get(1), pair.getValue()))
                .toList();
    }

    @Override
    public boolean wantsProbes() {
        return true;
    }

    /** A link has one rate, so the slower of its two directions counts. */
    private static Map<List<String>, Double> byPair(
            Map<String, Map<String, Double>> measures, boolean areProbed) {
        Map<List<String>, Double> rates = new LinkedHashMap<>();
        measures.forEach(
                (node, inward) ->
                        inward.forEach(
                                (name, rate) -> {
                                    if (name.startsWith(PROBED) == areProbed && rate > 0) {
                                        rates.merge(
                                                Stream.of(node, name.replace(PROBED, ""))
                                                        .sorted()
                                                        .toList(),
                                                rate,
                                                Math::min);
                                    }
                                }));
        return rates;
    }

    private static OptionalDouble rate(List<Transfer> oldestFirst) {
        long bytes = 0;
        double seconds = 0;
        for (int at = oldestFirst.size() - 1; at >= 0; at--) {
            Transfer transfer = oldestFirst.get(at);
            bytes += transfer.bytes();
            seconds += transfer.seconds();
            // A probe follows a long silence, so what came before it is out of date.
            if (transfer.isProbe() || seconds >= AMPLE_SECONDS || bytes >= AMPLE_BYTES) {
                break;
            }
        }
        boolean isTelling =
                bytes >= AMPLE_BYTES
                        || (bytes >= LEAST_BYTES && seconds >= LEAST_SECONDS)
                        || (bytes > 0 && seconds >= AMPLE_SECONDS);
        return isTelling && seconds > 0
                ? OptionalDouble.of(bytes / seconds)
                : OptionalDouble.empty();
    }
}
