package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Restriction;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.JobRecord;

/** Puts the mapper's state as schedulers are told it. */
final class Snapshots {
    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Checkpoints checkpoints;
    private final SplittableRandom seeds;
    private int lasts = Integer.MAX_VALUE;

    Snapshots(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Checkpoints checkpoints,
            long seed) {
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.checkpoints = checkpoints;
        this.seeds = new SplittableRandom(seed);
    }

    Snapshot take(Plan current, MapperSettings settings, long nowNanos) {
        lasts = Integer.MAX_VALUE;
        Map<String, Double> sinceFinish = sinceFinishByName(nowNanos);
        List<OpenJob> jobs =
                ledger.jobs().stream()
                        .map(job -> open(job, sinceFinish.get(job.record.name()), nowNanos))
                        .toList();
        List<Snapshot.Running> running =
                ledger.leases().stream()
                        .filter(Lease::hasStarted)
                        .map(
                                lease ->
                                        new Snapshot.Running(
                                                lease.id,
                                                lease.task.id,
                                                lease.mode,
                                                lease.members,
                                                lease.elapsedSeconds(nowNanos),
                                                lease.remainingSeconds(nowNanos),
                                                checkpoints.unsavedSeconds(lease, nowNanos),
                                                lease.isWithdrawn))
                        .toList();
        return new Snapshot(
                network(running),
                settings.assumedBytesPerSecond(),
                jobs,
                running,
                current,
                Snapshot.Estimates.NONE,
                seeds.nextLong());
    }

    /** The least of what the {@linkplain Horizon horizons} of the last snapshot last for. */
    int lasts() {
        return lasts;
    }

    private Network network(List<Snapshot.Running> running) {
        Network offered = membership.network();
        Stream<Node> inUse =
                running.stream()
                        .map(run -> run.members().get(0))
                        .filter(Member::isInAnnex)
                        .map(Member::node)
                        .distinct()
                        .map(membership::nodeInUse);
        return new Network(
                Stream.concat(offered.nodes().stream(), inUse).distinct().toList(),
                offered.links());
    }

    private Map<String, Double> sinceFinishByName(long nowNanos) {
        Map<String, Double> since = new HashMap<>();
        for (JobRecord job : history.jobs(nowNanos)) {
            if (job.end() != null && job.end().tasksDone() > 0) {
                since.merge(job.name(), job.ageSeconds(), Math::min);
            }
        }
        for (JobRun job : ledger.jobs()) {
            job.tasks().stream()
                    .filter(TaskRun::isDone)
                    .mapToDouble(task -> (nowNanos - task.acceptedAtNanos) / 1e9)
                    .min()
                    .ifPresent(seconds -> since.merge(job.record.name(), seconds, Math::min));
        }
        return since;
    }

    private OpenJob open(JobRun job, @Nullable Double sinceFinishSeconds, long nowNanos) {
        Set<String> waiting = new HashSet<>();
        Map<String, Set<String>> leftOut = new HashMap<>();
        Map<String, Restriction> restrictions = new HashMap<>();
        Map<String, OpenJob.Queued> queued = new HashMap<>();
        double ageSeconds = history.job(job.id, nowNanos).ageSeconds();
        Map<String, OpenJob.Stored> outputs = new HashMap<>();
        Horizon horizon = Horizon.of(job);
        lasts = Math.min(lasts, horizon.lasts());
        for (TaskRun task : horizon.tasks()) {
            String id = task.task.id();
            waiting.add(id);
            restrictions.put(id, Restrictions.of(task, membership));
            task.queued().ifPresent(lease -> queued.put(id, queued(lease, nowNanos)));
            if (!task.without.isEmpty()) {
                leftOut.put(
                        id,
                        task.without.stream()
                                .map(each -> each.task.id())
                                .collect(Collectors.toSet()));
            }
        }
        Stream.concat(
                        horizon.tasks().stream(),
                        ledger.leases().stream()
                                .map(lease -> lease.task)
                                .filter(task -> task.job.equals(job)))
                .flatMap(task -> task.predecessors.stream())
                .filter(TaskRun::isDone)
                .forEach(
                        task ->
                                outputs.computeIfAbsent(
                                        task.task.id(), id -> stored(task, nowNanos)));
        restrictions.values().removeIf(Restriction.NONE::equals);
        Map<String, OpenJob.Stored> files = new HashMap<>();
        job.definition
                .files()
                .forEach(
                        (path, content) ->
                                files.put(
                                        path,
                                        new OpenJob.Stored(
                                                content,
                                                stock.holdersOfFiles(content.digest()),
                                                ageSeconds)));
        job.batch
                .items()
                .keySet()
                .forEach(
                        tree ->
                                files.computeIfPresent(
                                        Batch.pathOf(tree),
                                        (path, stored) ->
                                                new OpenJob.Stored(
                                                        stored.content(), stock.holders(tree), 0)));
        return new OpenJob(
                job.id,
                job.asPlanned(),
                ageSeconds,
                sinceFinishSeconds,
                waiting,
                leftOut,
                restrictions,
                queued,
                outputs,
                files);
    }

    private OpenJob.Stored stored(TaskRun done, long nowNanos) {
        return new OpenJob.Stored(
                requireNonNull(requireNonNull(done.accepted).output()),
                stock.holders(done.output()),
                (nowNanos - done.acceptedAtNanos) / 1e9);
    }

    private OpenJob.Queued queued(Lease first, long nowNanos) {
        Set<String> nodes = new HashSet<>();
        boolean isFetching = false;
        for (Lease lease : first.task.leases) {
            for (Member member : lease.hasStarted() ? List.<Member>of() : lease.members) {
                nodes.add(member.node());
                isFetching |=
                        membership
                                .find(member.host())
                                .orElseThrow()
                                .report()
                                .work()
                                .waits()
                                .containsKey(lease.id);
            }
        }
        return new OpenJob.Queued(nodes, (nowNanos - first.issuedAtNanos) / 1e9, isFetching);
    }
}
