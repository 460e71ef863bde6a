package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.engine.history.History;
import org.orrery.engine.mission.Situation;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.model.Outcome;

/** Tells the mission manager how its runs and their files stand, at one moment. */
final class Runs implements Situation {
    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Intake intake;
    private final Keeper keeper;
    private long nowNanos;

    Runs(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Intake intake,
            Keeper keeper) {
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.intake = intake;
        this.keeper = keeper;
    }

    Situation at(long atNanos) {
        nowNanos = atNanos;
        return this;
    }

    @Override
    public List<OpenRun> runs() {
        return Stream.concat(ledger.jobs().stream().map(job -> job.id), intake.pending().stream())
                .map(id -> history.job(id, nowNanos))
                .filter(record -> record.run() != null)
                .sorted(Comparator.comparingLong(JobRecord::order))
                .map(this::open)
                .toList();
    }

    @Override
    public boolean isInReach(Asset asset) {
        return stock.isHeld(asset);
    }

    @Override
    public List<String> holders(Asset asset) {
        return stock.holders(asset);
    }

    @Override
    public boolean isSafe(Asset asset) {
        return keeper.isSafe(asset, nowNanos);
    }

    @Override
    public boolean isComplete() {
        return membership.all().stream()
                .allMatch(node -> node.isSeated() && node.correspondence().isCurrent());
    }

    private OpenRun open(JobRecord record) {
        Run run = requireNonNull(record.run());
        JobRun job = ledger.job(record.id()).orElse(null);
        if (job == null) {
            return new OpenRun(
                    run,
                    record.definition(),
                    record.ageSeconds(),
                    0,
                    intake.isStuck(record.id()) ? new Stage.Stuck() : new Stage.UnderWay());
        }
        return new OpenRun(
                run,
                record.definition(),
                record.ageSeconds(),
                (int)
                        job.rulings.values().stream()
                                .filter(ruling -> ruling.inFavourOf() != null)
                                .count(),
                stage(job));
    }

    private static Stage stage(JobRun job) {
        if (job.count(Verdict.OPEN) > 0) {
            return job.lacking != null && job.tasks().stream().noneMatch(TaskRun::isRunning)
                    ? new Stage.Stuck()
                    : new Stage.UnderWay();
        }
        TaskRun.Doom doom =
                job.tasks().stream()
                        .filter(task -> task.isResult() && !task.isDone())
                        .map(task -> requireNonNull(task.doom))
                        .findFirst()
                        .orElse(null);
        if (doom != null) {
            return new Stage.Failed("task " + doom.culprit().task.id() + ": " + doom.failure());
        }
        List<TaskRun> done = job.tasks().stream().filter(TaskRun::isDone).toList();
        return new Stage.Succeeded(
                done.stream()
                        .filter(TaskRun::isResult)
                        .map(task -> task.output().digest())
                        .toList(),
                done.stream()
                        .flatMap(task -> task.parts(requireNonNull(task.accepted)).stream())
                        .flatMap(part -> Stream.ofNullable(part.outcome()))
                        .flatMap(outcome -> outcome.events().stream())
                        .limit(Outcome.MAX_EVENTS)
                        .toList());
    }
}
