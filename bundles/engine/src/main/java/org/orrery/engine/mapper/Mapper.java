package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.Regardless;
import org.orrery.engine.history.History;
import org.orrery.engine.history.MissionFacts;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Conduct;
import org.orrery.protocol.history.Enrolment;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.history.SchedulerChoice;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.mission.MissionState;
import org.orrery.protocol.model.Offer;

/**
 * Tactical Jupiter's TG Mapper and Execution Monitor, for one term. It learns of the world only
 * from reports, and changes it only by publishing maps. It stores nothing itself: it starts empty,
 * and gathers from the nodes' histories all that a mapper before it knew.
 *
 * <p>It does no I/O and reads no clock. Not thread-safe.
 */
public final class Mapper {
    private final Term term;
    private final History history = new History();
    private final Changes changes = new Changes();
    private final Membership membership;
    private final Stock stock;
    private final Experience experience;
    private final Ledger ledger;
    private final Conducts conducts;
    private final Checkpoints checkpoints;
    private final Gangs gangs;
    private final Overruns overruns;
    private final Intake intake;
    private final Docket docket;
    private final Keeper keeper;
    private final Planner planner;
    private final MissionDesk missions;
    private final RolloutDesk rollouts;
    private final Closer closer;
    private final Cancellations cancellations;
    private final MapWriter writer;
    private final Herald herald;
    private final Views views;
    private final Lookout lookout;
    private MapperSettings settings;

    /**
     * A mapper that has just taken office.
     *
     * @param scheduler the one to use unless an operator has chosen another
     */
    public Mapper(
            Office office,
            Charter charter,
            MapperSettings settings,
            String scheduler,
            long nowNanos) {
        this.term = office.term();
        this.settings = settings;
        membership = new Membership(office, charter, history, changes, nowNanos);
        stock = new Stock(membership);
        experience = new Experience(history, membership, nowNanos);
        Expectations expectations = new Expectations(membership);
        conducts = new Conducts(history, membership);
        ledger =
                new Ledger(history, membership, stock, changes, experience, expectations, conducts);
        checkpoints = new Checkpoints(stock, ledger, changes);
        gangs = new Gangs(ledger, membership, stock, checkpoints, changes);
        overruns = new Overruns(ledger, membership, stock, changes, expectations, nowNanos);
        intake = new Intake(history, membership, stock, ledger, checkpoints);
        docket = new Docket(history, membership, stock, ledger, intake, changes, nowNanos);
        keeper = new Keeper(charter, history, membership, stock, ledger, checkpoints, changes);
        missions =
                new MissionDesk(
                        term,
                        history,
                        membership,
                        stock,
                        ledger,
                        docket,
                        changes,
                        new Runs(history, membership, stock, ledger, intake, keeper));
        Snapshots snapshots =
                new Snapshots(history, membership, stock, ledger, checkpoints, term.number());
        Annals annals = new Annals(office, nowNanos);
        planner =
                new Planner(
                        snapshots,
                        ledger,
                        changes,
                        experience,
                        expectations,
                        annals,
                        scheduler,
                        nowNanos);
        JobViews jobViews = new JobViews(membership, stock, new Waits(membership, planner));
        closer = new Closer(history, membership, ledger, docket, keeper, jobViews, missions);
        cancellations = new Cancellations(history, membership);
        writer =
                new MapWriter(
                        term,
                        charter,
                        history,
                        membership,
                        stock,
                        ledger,
                        planner,
                        keeper,
                        new Orders(stock, checkpoints),
                        missions);
        rollouts = new RolloutDesk(history, membership, charter);
        herald = new Herald(term, charter, history, membership, nowNanos);
        views = newViews(jobViews, expectations, annals);
        lookout = new Lookout(annals, history, membership, intake, planner, views);
    }

    private Views newViews(JobViews jobViews, Expectations expectations, Annals annals) {
        return new Views(
                history,
                membership,
                stock,
                ledger,
                intake,
                keeper,
                closer,
                cancellations,
                planner,
                jobViews,
                experience,
                expectations,
                new MissionLookups(history, membership, keeper, missions),
                rollouts,
                annals);
    }

    /**
     * Takes in what has happened, and returns what is to be done. Call it with no events, several
     * times a second, to let time pass.
     */
    public List<MapperEffect> step(long nowNanos, List<MapperEvent> events) {
        List<MapperEffect> effects = new ArrayList<>();
        membership.hearing().step(nowNanos);
        Regardless.forEach(events, event -> apply(event, nowNanos));
        membership.age(nowNanos).forEach(node -> ledger.withdrawFrom(node, nowNanos));
        membership.outcasts().forEach(offer -> enrol(offer, true, nowNanos));
        intake.step(nowNanos, effects);
        gangs.step(nowNanos);
        ledger.review(nowNanos);
        if (!history.missions().records().isEmpty()) {
            missions.step(nowNanos, id -> cancellations.add(closer.cancel(id, nowNanos)), effects);
            // A run is planned in the step in which the one before it ends, or it would lose its
            // turn.
            intake.step(nowNanos, effects);
            ledger.review(nowNanos);
        }
        overruns.check(nowNanos);
        experience.step(
                ledger.jobs().stream().anyMatch(job -> job.count(Verdict.OPEN) == 0), nowNanos);
        closer.step(nowNanos, effects);
        cancellations.tidy();
        docket.expire(settings, nowNanos);
        checkpoints.step(asset -> keeper.isSafe(asset, nowNanos));
        keeper.step(nowNanos);
        rollouts.step(nowNanos);
        planner.age(nowNanos);
        lookout.step(changes, nowNanos, effects);

        // The beacon goes first: a node heeds a mapper only once that has echoed it.
        Optional<AssignmentMap> map = writer.write(changes, nowNanos);
        Stream.of(
                        herald.beacon(writer.version(), nowNanos).stream(),
                        map.stream(),
                        herald.briefings(nowNanos).stream())
                .<Message>flatMap(messages -> messages)
                .forEach(message -> effects.add(new MapperEffect.Publish(message)));
        planner.request(settings, nowNanos).ifPresent(effects::add);
        changes.endStep();
        return effects;
    }

    /** What users are shown. */
    public Views views() {
        return views;
    }

    private void apply(MapperEvent event, long nowNanos) {
        if (event instanceof MapperEvent.Received received) {
            receive(received.message(), nowNanos);
        } else if (event instanceof MapperEvent.ConnectionChanged connection) {
            membership.hearing().setConnected(connection.connected());
            herald.hurry();
            writer.repeat();
        } else if (event instanceof MapperEvent.CharterChanged amended) {
            membership.amend(amended.charter());
        } else if (event instanceof MapperEvent.SettingsChanged changed) {
            settings = changed.settings();
        } else if (event instanceof MapperEvent.PlanProposed proposed) {
            planner.proposed(proposed.snapshot(), proposed.plan(), nowNanos);
        } else if (event instanceof MapperEvent.PlanningFailed failed) {
            planner.failed(failed.reason(), failed.hasHung(), nowNanos);
        } else if (event instanceof MapperEvent.PlanRefined refined) {
            planner.refined(refined.scheduler(), refined.snapshot(), refined.plan());
        } else if (event instanceof MapperEvent.RefiningFailed failed) {
            planner.refiningFailed(failed.scheduler(), failed.reason());
        } else if (event instanceof MapperEvent.SchedulerInstalled installed) {
            planner.installed(installed.name());
        } else if (event instanceof MapperEvent.Loaded loaded) {
            intake.loaded(loaded.definition(), loaded.job());
        } else if (event instanceof MapperEvent.LoadFailed failed) {
            intake.failed(failed.definition(), failed.reason(), nowNanos);
        } else if (event instanceof MapperEvent.Archived archived) {
            closer.archived(archived.ticket(), archived.blob(), nowNanos);
        } else if (event instanceof MapperEvent.ArchivingFailed failed) {
            closer.archivingFailed(failed.ticket(), failed.reason(), nowNanos);
        } else if (event instanceof MapperEvent.Listed listed) {
            missions.manager().listed(listed.listing());
        } else if (event instanceof MapperEvent.ListingFailed failed) {
            missions.manager().listingFailed(failed.run(), nowNanos);
        } else {
            obey(event, nowNanos);
        }
    }

    /** Does what a user asks. */
    private void obey(MapperEvent event, long nowNanos) {
        if (event instanceof MapperEvent.JobSubmitted submitted) {
            docket.submit(submitted, nowNanos);
        } else if (event instanceof MapperEvent.JobCancelled cancelled) {
            // What has happened earlier in this step belongs in the archive.
            ledger.review(nowNanos);
            cancellations.add(closer.cancel(cancelled.id(), nowNanos));
        } else if (event instanceof MapperEvent.JobRetried retried) {
            List<Attempt> attempts =
                    closer.closing(retried.id())
                            .map(closing -> closing.archive.attempts())
                            .orElse(retried.attempts());
            docket.retry(retried.id(), retried.round(), attempts, nowNanos);
        } else if (event instanceof MapperEvent.NodeRetired retired) {
            membership
                    .find(retired.node())
                    .filter(node -> !node.isPresent())
                    .ifPresent(node -> enrol(node.offer, true, nowNanos));
        } else if (event instanceof MapperEvent.NodeRestored restored) {
            conducts.restore(restored.node(), nowNanos);
        } else if (event instanceof MapperEvent.ProfilesImported imported) {
            experience.adopt(imported.profiles(), nowNanos);
            changes.disturb();
        } else if (event instanceof MapperEvent.SchedulerChosen chosen) {
            choose(chosen.name(), nowNanos);
        } else if (membership.hasGathered()) {
            obeyOnceGathered(event, nowNanos);
        }
    }

    /**
     * Until the mapper has gathered, some node may have yet to tell of a later version of the
     * mission, or of a later rollout.
     */
    private void obeyOnceGathered(MapperEvent event, long nowNanos) {
        if (event instanceof MapperEvent.MissionStarted started) {
            String scheduler = started.mission().scheduler();
            missions.start(started.mission(), started.programs(), nowNanos);
            if (scheduler != null && !scheduler.equals(planner.scheduler())) {
                choose(scheduler, nowNanos);
            }
        } else if (event instanceof MapperEvent.MissionStopped stopped) {
            missions.stop(
                    stopped.name(),
                    stopped.discard() ? MissionState.DISCARDED : MissionState.STOPPED,
                    nowNanos);
        } else if (event instanceof MapperEvent.Triggered triggered) {
            missions.trigger(triggered.mission(), triggered.event(), triggered.request(), nowNanos);
        } else if (event instanceof MapperEvent.UpgradeOrdered ordered) {
            rollouts.order(ordered.id(), ordered.upgrade(), nowNanos);
        } else if (event instanceof MapperEvent.UpgradeCancelled cancelled) {
            rollouts.cancel(cancelled.id(), nowNanos);
        }
    }

    private void choose(String scheduler, long nowNanos) {
        long version =
                history.find(SchedulerChoice.KEY, SchedulerChoice.class)
                        .map(SchedulerChoice::version)
                        .orElse(0L);
        learn(new SchedulerChoice(scheduler, version + 1), null, nowNanos);
    }

    private void receive(Message message, long nowNanos) {
        if (message instanceof Will will && membership.readWill(will.sender(), nowNanos)) {
            herald.probe(will.sender());
        } else if (message instanceof Report report) {
            herald.heard(report, nowNanos);
            if (term.equals(report.follows())) {
                membership
                        .hear(
                                report,
                                nowNanos,
                                node -> restarted(node, nowNanos),
                                node -> ledger.withdrawFrom(node, nowNanos))
                        .ifPresent(node -> hear(node, report, nowNanos));
            }
        }
    }

    private void restarted(String node, long nowNanos) {
        ledger.withdrawFrom(node, nowNanos);
        stock.forget(node);
    }

    private void hear(Attendee node, Report report, long nowNanos) {
        for (Fact fact : node.correspondence().take(report)) {
            if (!membership.isCandidate(node.id) && isAnothers(fact, node.id)) {
                continue;
            }
            if (!(fact instanceof Holding holding)) {
                learn(fact, node.correspondence(), nowNanos);
            } else if (!history.isPointless(holding)) {
                ledger.note(node.id, holding, nowNanos);
            }
        }
        membership.advance(node);
        if (node.correspondence().isCurrent()) {
            enrol(node.offer, false, nowNanos);
        }
        ledger.follow(node, nowNanos);
        keeper.heard(node, nowNanos);
        writer.heard(report, nowNanos);
    }

    /** Whether a fact is of an assignment that a node is known to have no part in. */
    private boolean isAnothers(Fact fact, String node) {
        if (fact instanceof Attempt attempt) {
            return ledger.task(attempt.task())
                    .filter(task -> task.excludes(attempt.assignment(), node))
                    .isPresent();
        }
        return fact instanceof Checkpoint saved
                && ledger.task(saved.task())
                        .filter(task -> task.excludes(saved.assignment(), node))
                        .isPresent();
    }

    private void enrol(Offer offer, boolean retired, long nowNanos) {
        Optional<Enrolment> known =
                history.find(Enrolment.keyOf(offer.node().id()), Enrolment.class);
        if (known.filter(each -> each.offer().equals(offer) && each.retired() == retired)
                .isEmpty()) {
            learn(
                    new Enrolment(offer, known.map(Enrolment::version).orElse(0L) + 1, retired),
                    null,
                    nowNanos);
        }
    }

    private void learn(Fact fact, @Nullable Correspondence source, long nowNanos) {
        if (fact instanceof JobRecord record) {
            docket.learn(record, nowNanos);
        } else if (MissionFacts.concerns(fact)) {
            missions.learn(fact, source, nowNanos);
        } else if (history.learn(fact, source, nowNanos)) {
            if (fact instanceof Attempt attempt) {
                ledger.note(attempt, nowNanos);
            } else if (fact instanceof Ruling ruling) {
                ledger.note(ruling, nowNanos);
            } else if (fact instanceof Checkpoint checkpoint) {
                checkpoints.note(checkpoint);
            } else if (fact instanceof Conduct conduct) {
                membership.judge(conduct);
            } else if (fact instanceof Enrolment enrolment) {
                membership.expect(enrolment, nowNanos);
            } else if (fact instanceof SchedulerChoice choice) {
                planner.choose(choice.name());
            }
        }
    }
}
