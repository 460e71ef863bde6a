package org.orrery.web.internal;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The figures of one scrape, added under some labels. */
final class Samples {
    private static final String PREFIX = "orrery_";

    private final Map<String, GaugeSnapshot.Builder> gauges;
    private final Map<String, CounterSnapshot.Builder> counters;
    private final Labels labels;

    Samples() {
        this(new HashMap<>(), new HashMap<>(), Labels.EMPTY);
    }

    private Samples(
            Map<String, GaugeSnapshot.Builder> gauges,
            Map<String, CounterSnapshot.Builder> counters,
            Labels labels) {
        this.gauges = gauges;
        this.counters = counters;
        this.labels = labels;
    }

    /** The same figures, to which further ones are added with one more label. */
    Samples labelled(String name, String value) {
        return new Samples(gauges, counters, labels.add(name, value));
    }

    Samples labelled(String name, Enum<?> value) {
        return labelled(name, value.name().toLowerCase(Locale.ROOT));
    }

    void gauge(String name, String help, Number value) {
        gauges.computeIfAbsent(name, any -> GaugeSnapshot.builder().name(PREFIX + name).help(help))
                .dataPoint(
                        GaugeDataPointSnapshot.builder()
                                .labels(labels)
                                .value(value.doubleValue())
                                .build());
    }

    void counter(String name, String help, Number value) {
        counters.computeIfAbsent(
                        name, any -> CounterSnapshot.builder().name(PREFIX + name).help(help))
                .dataPoint(
                        CounterDataPointSnapshot.builder()
                                .labels(labels)
                                .value(value.doubleValue())
                                .build());
    }

    /** All of them, and some others. */
    MetricSnapshots with(MetricSnapshots others) {
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        others.forEach(all::metricSnapshot);
        gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        counters.values().forEach(counter -> all.metricSnapshot(counter.build()));
        return all.build();
    }
}
