package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.List;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;

/**
 * Tactical Jupiter's TG Mapper and Execution Monitor. It learns of the world only from reports, and
 * changes it only by publishing maps.
 *
 * <p>It does no I/O and reads no clock. Not thread-safe.
 */
public final class Mapper {
    private final Membership membership = new Membership();
    private final Ledger ledger;
    private final Planner planner;
    private final MapWriter writer;
    private final Views views;
    private MapperSettings settings;

    /**
     * A mapper with no nodes and no jobs.
     *
     * @param seed the source of the seeds that schedulers get
     */
    public Mapper(Term term, MapperSettings settings, String scheduler, long seed) {
        this.settings = settings;
        this.ledger = new Ledger(membership);
        this.planner = new Planner(ledger, membership, scheduler, seed);
        this.writer = new MapWriter(term, ledger, membership, planner);
        this.views = new Views(term, ledger, membership, planner);
    }

    /**
     * Takes in what has happened, and returns what is to be done. Call it with no events, several
     * times a second, to let time pass.
     */
    public List<MapperEffect> step(long nowNanos, List<MapperEvent> events) {
        events.forEach(event -> apply(event, nowNanos));
        membership
                .age(nowNanos, settings)
                .forEach(node -> ledger.nodeGone(node, node + " was lost"));
        if (membership.takeChanged()) {
            ledger.changes().disturb();
        }
        Changes changes = ledger.conclude(nowNanos);

        List<MapperEffect> effects = new ArrayList<>();
        writer.write(changes, nowNanos).map(MapperEffect.Publish::new).ifPresent(effects::add);
        planner.request(changes, settings, nowNanos).ifPresent(effects::add);
        return effects;
    }

    /** What users are shown. */
    public Views views() {
        return views;
    }

    private void apply(MapperEvent event, long nowNanos) {
        if (event instanceof MapperEvent.Connected) {
            writer.repeat();
        } else if (event instanceof MapperEvent.ReportReceived received) {
            hear(received.report(), nowNanos);
        } else if (event instanceof MapperEvent.JobSubmitted submitted) {
            ledger.accept(
                    new JobRun(
                            submitted.id(),
                            submitted.job(),
                            submitted.definition(),
                            writer.version().term().mapper(),
                            nowNanos));
        } else if (event instanceof MapperEvent.JobCancelled cancelled) {
            ledger.cancel(cancelled.id(), writer.version(), nowNanos);
        } else if (event instanceof MapperEvent.SchedulerChosen chosen) {
            planner.choose(chosen.name());
        } else if (event instanceof MapperEvent.SettingsChanged changed) {
            settings = changed.settings();
        } else if (event instanceof MapperEvent.PlanProposed proposed) {
            planner.proposed(proposed.snapshot(), proposed.plan(), nowNanos);
        } else if (event instanceof MapperEvent.PlanningFailed failed) {
            planner.failed(failed.reason(), nowNanos);
        }
    }

    private void hear(Report report, long nowNanos) {
        Membership.News news = membership.hear(report, nowNanos);
        if (news == Membership.News.RESTARTED) {
            ledger.nodeGone(report.node(), report.node() + " restarted");
        }
        if (news != Membership.News.STALE) {
            ledger.record(report, nowNanos);
            writer.heard(report, nowNanos);
        }
    }
}
