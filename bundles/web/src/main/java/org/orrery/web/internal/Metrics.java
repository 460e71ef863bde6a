package org.orrery.web.internal;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.orrery.protocol.cluster.AnnexView;
import org.orrery.protocol.cluster.Checkup;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.MissionView.ApplicationView;
import org.orrery.protocol.cluster.MissionView.BufferView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.model.Vitals;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What Prometheus scrapes. Each node tells of itself, and the mapper of the cluster, so a sum over
 * all nodes counts nothing twice. All is read at the scrape, and costs nothing in between.
 */
final class Metrics {
    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
    private static final PrometheusRegistry JVM = new PrometheusRegistry();

    static {
        JvmMemoryMetrics.builder().register(JVM);
        JvmGarbageCollectorMetrics.builder().register(JVM);
        ProcessMetrics.builder().register(JVM);
    }

    private Metrics() {}

    static void scrape(Control control, Exchange exchange) throws Refusal, IOException {
        Samples samples = new Samples();
        Checkup own = control.checkup();
        boolean isMapper = own.node().equals(own.mapper());
        ofNode(samples.labelled("node", own.node()), own, isMapper);
        try {
            if (isMapper) {
                ofCluster(samples, control.status(), control.events(""));
                control.missions()
                        .forEach(
                                mission ->
                                        ofMission(
                                                samples.labelled("mission", mission.name()),
                                                mission));
            }
        } catch (Refusal changingOffice) {
            LOG.debug("A scrape lacks the cluster's figures: {}", changingOffice.getMessage());
        }
        exchange.send(
                PrometheusTextFormatWriter.CONTENT_TYPE,
                out -> PrometheusTextFormatWriter.create().write(out, samples.with(JVM.scrape())));
    }

    private static void ofNode(Samples node, Checkup own, boolean isMapper) {
        node.gauge("is_mapper", "Whether this node is the mapper.", isMapper ? 1 : 0);
        node.gauge(
                "has_mapper", "Whether this node follows a mapper.", own.mapper() != null ? 1 : 0);
        node.gauge(
                "has_broker",
                "Whether this node is connected to a broker.",
                own.brokerTrouble() == null ? 1 : 0);
        Map.of(
                        "malformed",
                        own.dropped().malformed(),
                        "stale",
                        own.dropped().stale(),
                        "forbidden",
                        own.dropped().forbidden())
                .forEach(
                        (cause, count) ->
                                node.labelled("cause", cause)
                                        .counter(
                                                "dropped_messages",
                                                "Messages that this node has dropped.",
                                                count));
    }

    private static void ofCluster(Samples cluster, ClusterView status, EventLog events) {
        cluster.labelled("scheduler", status.scheduler())
                .gauge("scheduler_in_use", "The scheduler that makes the plans.", 1);
        cluster.gauge("problems", "The problems that status names.", status.problems().size());
        for (NodeView.State state : NodeView.State.values()) {
            cluster.labelled("state", state)
                    .gauge(
                            "nodes",
                            "The members in each state.",
                            status.nodes().stream().filter(node -> node.state() == state).count());
        }
        for (JobState state : JobState.values()) {
            cluster.labelled("state", state)
                    .gauge(
                            "jobs",
                            "The jobs that are open, or ended and still kept.",
                            status.jobs().stream().filter(job -> job.state() == state).count());
        }
        cluster.gauge(
                "unfinished_tasks",
                "The tasks of open jobs that are not done.",
                status.jobs().stream()
                        .filter(job -> !job.state().hasEnded())
                        .mapToLong(job -> job.tasksTotal() - job.tasksDone())
                        .sum());
        events.counts()
                .forEach(
                        (kind, count) ->
                                cluster.labelled("kind", kind)
                                        .counter(
                                                "events",
                                                "Events since this mapper took office.",
                                                count));
        status.nodes().forEach(node -> ofMember(cluster.labelled("node", node.id()), node));
        status.links()
                .forEach(
                        link ->
                                cluster.labelled("node", link.one())
                                        .labelled("other", link.other())
                                        .gauge(
                                                "link_bytes_per_second",
                                                "The rate that plans assume between two nodes.",
                                                link.bytesPerSecond()));
    }

    private static void ofMember(Samples member, NodeView node) {
        member.gauge(
                "node_up",
                "Whether the mapper hears the node in time.",
                node.state() == NodeView.State.UP ? 1 : 0);
        member.gauge("node_slots", "The slots that the node offers.", node.slots());
        member.gauge(
                "node_running_attempts",
                "The attempts that hold resources there.",
                node.runningItself());
        node.annexes().forEach(annex -> ofAnnex(member.labelled("annex", annex.id()), annex));
        Vitals vitals = node.vitals();
        if (vitals != null) {
            member.gauge(
                    "node_load_ratio",
                    "The share of its cores that other work takes.",
                    vitals.load().now().utilisation());
            member.gauge(
                    "node_forecast_load_ratio",
                    "The same, as expected of the next window.",
                    vitals.load().expected().utilisation());
            member.gauge("node_free_memory_bytes", "Its free memory.", vitals.freeMemoryBytes());
            member.gauge(
                    "node_free_disk_bytes", "The free room for its store.", vitals.freeDiskBytes());
            Optional.ofNullable(vitals.battery())
                    .ifPresent(
                            charge ->
                                    member.gauge(
                                            "node_battery_ratio",
                                            "The share of its charge that is left.",
                                            charge));
        }
        Optional.ofNullable(node.accuracy())
                .ifPresent(
                        accuracy ->
                                member.gauge(
                                        "node_estimate_accuracy_ratio",
                                        "How well its latest attempts were estimated.",
                                        accuracy.share()));
    }

    private static void ofAnnex(Samples annex, AnnexView view) {
        annex.gauge(
                "annex_open",
                "Whether an annex takes new work.",
                view.closedBecause() == null ? 1 : 0);
        annex.gauge("annex_slots", "The slots that it offers.", view.offers().slots());
        annex.gauge("annex_running_attempts", "The attempts that run there.", view.running());
        annex.gauge("annex_queued_attempts", "Those that wait in its queue.", view.queued());
        annex.gauge(
                "annex_queue_seconds", "The wait that plans expect there.", view.queueSeconds());
    }

    private static void ofMission(Samples mission, MissionView view) {
        for (BufferView each : view.buffers()) {
            Samples buffer = mission.labelled("buffer", each.id());
            buffer.gauge("buffer_items", "The items in a buffer.", each.items());
            buffer.gauge("buffer_limit_items", "The most that it may hold.", each.limit());
            buffer.gauge("buffer_bytes", "The size of its items.", each.bytes());
            buffer.counter(
                    "buffer_arrived_items", "All the items that it has had.", each.arrived());
            buffer.counter(
                    "buffer_dropped_items",
                    "Those that it has dropped for being full.",
                    each.dropped());
        }
        for (ApplicationView each : view.applications()) {
            Samples application = mission.labelled("application", each.id());
            application.counter(
                    "application_runs",
                    "The runs of an application that were committed.",
                    each.runs());
            application.counter("application_failed_runs", "Those that failed.", each.failedRuns());
            application.counter(
                    "application_missed_deadlines",
                    "Those that were late.",
                    each.missedDeadlines());
            application.counter(
                    "application_response_seconds",
                    "The sum of the committed runs' response times.",
                    each.meanResponseSeconds() * each.runs());
            application.gauge(
                    "application_waiting_items",
                    "The items that it has yet to commit.",
                    each.waiting());
        }
    }
}
