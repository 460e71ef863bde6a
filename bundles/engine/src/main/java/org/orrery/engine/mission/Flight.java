package org.orrery.engine.mission;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.orrery.api.model.Priority;
import org.orrery.engine.history.History;
import org.orrery.engine.mission.Situation.OpenRun;
import org.orrery.engine.mission.Situation.Stage;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.MissionState;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/** One mission, under one mapper. */
final class Flight {
    /** An application whose outlet is this far behind starts no further run. */
    private static final int MAX_UNDELIVERED = 1_000;

    /** Items that no member has had for this long are counted as dropped. */
    private static final long LOST_NANOS = Duration.ofMinutes(10).toNanos();

    private final String name;
    private final History history;
    private final Clerk clerk;
    private final Commits commits;
    private final Map<String, Starter> starters = new HashMap<>();
    private final SortedMap<String, String> failures = new TreeMap<>();
    private final List<Lot> news = new ArrayList<>();
    private MissionRecord record;
    private Shelves shelves;
    private boolean isStale = true;
    private Set<Serial> missing = Set.of();
    private long searchedAtNanos;

    Flight(MissionRecord record, String author, History history, long nowNanos) {
        this.name = record.mission().name();
        this.record = record;
        this.history = history;
        this.clerk = new Clerk(name, author);
        this.shelves = new Shelves(record.mission(), clerk);
        this.searchedAtNanos = nowNanos;
        this.commits = new Commits(this, clerk, history);
    }

    MissionRecord record() {
        return record;
    }

    Clerk clerk() {
        return clerk;
    }

    Commits commits() {
        return commits;
    }

    Shelves shelves() {
        return shelves;
    }

    Starter starter(String application) {
        return starters.computeIfAbsent(application, id -> new Starter());
    }

    /** The last failure of each application, in words. */
    Collection<String> failures() {
        return failures.values();
    }

    /** Whether the history holds something that the shelves have yet to show. */
    boolean isStale() {
        return isStale;
    }

    /** The mission has changed, or another term's logbook has. */
    void doubt() {
        isStale = true;
    }

    void learnt(Lot lot) {
        news.add(lot);
    }

    void shelve(Lot lot, long nowNanos) {
        shelves.stock(
                lot,
                history.find(Delivered.keyOf(lot.id()), Delivered.class).isPresent(),
                nowNanos);
        clerk.notePeak(shelves.bytes());
    }

    void raise(String event, long nowNanos) {
        for (Application each : record.mission().applications()) {
            if (event.equals(each.start().event()) && starter(each.id()).hasRoomForCall()) {
                starter(each.id()).called(clerk.call(each.id()), nowNanos);
            }
        }
    }

    void noteFailure(Run run, String reason) {
        failures.put(run.application(), "the run " + run.job() + " failed: " + reason);
    }

    Priority priority(Application application) {
        return application.priorityAt(shelves.unread(application.id()).size());
    }

    /**
     * Schedulers see only the runs that have begun. So those share their time with the ones that
     * are due behind them.
     */
    Urgency urgency(Application application) {
        Double deadline = application.deadlineSeconds();
        long behind =
                deadline == null
                        ? 0
                        : starter(application.id())
                                .countDue(application, shelves, commits.claimed(application.id()));
        return new Urgency(
                priority(application),
                deadline == null
                        ? null
                        : deadline / (1 + Math.ceil((double) behind / application.parallel())));
    }

    /** What keeps an application from starting a run that is due, if anything. */
    Optional<String> obstacle(Application application) {
        if (!record.isRunning()) {
            return Optional.of("the mission's start");
        }
        if (shelves.countUndelivered(application.id()) >= MAX_UNDELIVERED) {
            return Optional.of("the delivery of its results");
        }
        // One that writes where it reads could never make room.
        return record.mission()
                .buffer(application.writes())
                .filter(
                        buffer ->
                                buffer.whenFull() == Buffer.WhenFull.WAIT
                                        && !buffer.id().equals(application.reads())
                                        && shelves.in(buffer.id()).size() >= buffer.limit())
                .map(buffer -> "room in " + buffer.id());
    }

    /**
     * A run whose results are only being committed has made way for the next, as long as commits
     * keep up.
     */
    boolean hasRoomForRun(Application application) {
        List<OpenRun> live = commits.live(application.id());
        return live.size() < 2 * application.parallel()
                && live.stream().filter(open -> !(open.stage() instanceof Stage.Succeeded)).count()
                        < application.parallel();
    }

    void step(List<OpenRun> runs, Situation situation, long nowNanos, List<MissionEffect> effects) {
        catchUp(nowNanos);
        commits.step(runs, situation, nowNanos, effects);
        if (record.state() == MissionState.DISCARDED) {
            shelves.lots().toList().forEach(shelves::abandon);
        }
        giveUpLostLots(situation, nowNanos);
        record.mission().buffers().forEach(this::enforceLimit);
        List<MissionEffect> begins = new ArrayList<>();
        record.mission()
                .applications()
                .forEach(application -> begin(application, situation, nowNanos, begins));
        shelves.takeSpent().forEach(lot -> effects.add(new MissionEffect.Forget(lot.id())));
        // Whoever hears of a run has then heard of the commits that it builds on.
        clerk.flush().ifPresent(logbook -> effects.add(new MissionEffect.Note(logbook)));
        effects.addAll(begins);
    }

    private void catchUp(long nowNanos) {
        if (isStale) {
            isStale = false;
            record = history.missions().record(name).orElseThrow();
            clerk.read(history.missions().logbooks(name));
            shelves = new Shelves(record.mission(), clerk);
            commits.forgetLots();
            news.clear();
            news.addAll(history.missions().lots(name));
            record.mission().applications().forEach(application -> resume(application, nowNanos));
        }
        for (Lot lot : news) {
            if (lot.maker() == null || clerk.isBooked(lot.id())) {
                shelve(history.lot(lot.id(), nowNanos), nowNanos);
            } else {
                commits.await(lot);
            }
        }
        news.clear();
    }

    private void resume(Application application, long nowNanos) {
        Starter starter = starter(application.id());
        starter.read(clerk.unanswered(application.id()), nowNanos);
        Double every = application.start().everySeconds();
        if (every != null) {
            history.jobs(nowNanos).stream()
                    .filter(
                            job ->
                                    job.run() != null
                                            && job.run().mission().equals(name)
                                            && job.run().application().equals(application.id()))
                    .mapToDouble(
                            job -> job.ageSeconds() + (job.end() == null ? 0 : job.end().seconds()))
                    .min()
                    .ifPresent(
                            sinceDue ->
                                    starter.resumePeriod(
                                            nowNanos - Math.round(Math.min(sinceDue, every) * 1e9),
                                            every));
        }
    }

    private void giveUpLostLots(Situation situation, long nowNanos) {
        // A node whose power was cut finds its last lot again only once its inlet is open.
        if (!situation.isComplete() || !record.isRunning()) {
            missing = Set.of();
        } else if (nowNanos - searchedAtNanos >= LOST_NANOS) {
            searchedAtNanos = nowNanos;
            List<Lot> absent =
                    shelves.lots()
                            .filter(lot -> !lot.assets().stream().allMatch(situation::isInReach))
                            .toList();
            absent.stream().filter(lot -> missing.contains(lot.id())).forEach(shelves::abandon);
            missing = absent.stream().map(Lot::id).collect(Collectors.toSet());
        }
    }

    /** An item that a run has been given is never dropped. */
    private void enforceLimit(Buffer buffer) {
        NavigableSet<Stay> stays = shelves.in(buffer.id());
        int excess = stays.size() - buffer.limit();
        if (excess > 0 && buffer.whenFull() != Buffer.WhenFull.WAIT) {
            Serials claimed =
                    record.mission().applications().stream()
                            .map(each -> commits.claimed(each.id()))
                            .reduce(Serials.NONE, Serials::plus);
            shelves.drop(
                    buffer.id(),
                    (buffer.whenFull() == Buffer.WhenFull.DROP_OLDEST
                                    ? stays
                                    : stays.descendingSet())
                            .stream()
                                    .filter(stay -> !claimed.contains(stay.id()))
                                    .limit(excess)
                                    .toList());
        }
    }

    private void begin(
            Application application,
            Situation situation,
            long nowNanos,
            List<MissionEffect> effects) {
        MissionRecord.Program program = requireNonNull(record.programs().get(application.id()));
        while (hasRoomForRun(application)
                && obstacle(application).isEmpty()
                && program.assets(record.key()).allMatch(situation::isInReach)) {
            Starter.Due due =
                    starter(application.id())
                            .take(
                                    application,
                                    shelves,
                                    commits.claimed(application.id()),
                                    situation::isInReach,
                                    nowNanos)
                            .orElse(null);
            if (due == null) {
                return;
            }
            Run run =
                    new Run(
                            name,
                            application.id(),
                            clerk.issue(application.id(), Clerk.Series.RUNS, 1),
                            application.reads(),
                            Stay.idsOf(due.batch()),
                            due.call());
            double lateSeconds = Math.max(0, (nowNanos - due.sinceNanos()) / 1e9);
            commits.claim(
                    new OpenRun(run, program.definition(), lateSeconds, 0, new Stage.UnderWay()));
            effects.add(new MissionEffect.Begin(run, program, priority(application), lateSeconds));
        }
    }
}
