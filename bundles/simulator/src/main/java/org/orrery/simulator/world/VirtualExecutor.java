package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;

/** Hosts one boot of a node's executor. */
final class VirtualExecutor {
    final VirtualLoop<ExecutorEvent> loop;
    private final World world;
    private final VirtualNode node;
    private final Executor executor;
    private final Map<Cargo, Object> fetches = new HashMap<>();

    VirtualExecutor(World world, VirtualNode node) {
        this.world = world;
        this.node = node;
        node.disk.syncJournal();
        this.executor =
                new Executor(
                        node.offer(),
                        node.boots(),
                        world.charter,
                        world.setup.tuning().fetchesAtOnce(),
                        node.disk.journal(),
                        world.random.nextLong(),
                        node.clockNanos());
        this.loop = new VirtualLoop<>(world, node, this::step);
    }

    private void step(List<ExecutorEvent> events) {
        executor.step(node.clockNanos(), events).forEach(this::carryOut);
    }

    private void carryOut(ExecutorEffect effect) {
        if (effect instanceof ExecutorEffect.Journal write) {
            Runnable sync = node.disk.write(write);
            if (write.ticket() != 0) {
                world.timetable.after(
                        world.delaySeconds(),
                        () -> {
                            sync.run();
                            loop.post(new ExecutorEvent.Synced(write.ticket()));
                        });
            }
        } else if (effect instanceof ExecutorEffect.Send send) {
            node.send(send.message(), send.reach());
        } else if (effect instanceof ExecutorEffect.UseBroker use) {
            world.radio.prefer(node.id(), use.broker());
        } else if (effect instanceof ExecutorEffect.ChangeOffice change) {
            node.changeOffice(change.office());
        } else if (effect instanceof ExecutorEffect.Fetch fetch) {
            fetch(fetch);
        } else if (effect instanceof ExecutorEffect.CancelFetch cancel) {
            fetches.remove(cancel.cargo());
        } else if (effect instanceof ExecutorEffect.Start start) {
            node.processes.start(start);
        } else if (effect instanceof ExecutorEffect.Resume resume) {
            node.processes.resume(resume.attempts());
        } else if (effect instanceof ExecutorEffect.Stop stop) {
            node.processes.stop(stop.assignment());
        } else if (effect instanceof ExecutorEffect.AllowCheckpoint allow) {
            node.processes.allowCheckpoint(allow.assignment());
        } else if (effect instanceof ExecutorEffect.Merge merge) {
            node.processes.merge(merge);
        } else if (effect instanceof ExecutorEffect.ClaimPort claim) {
            loop.post(
                    new ExecutorEvent.PortClaimed(
                            claim.assignment(), node.id() + ":" + claim.assignment()));
        } else if (effect instanceof ExecutorEffect.Tidy tidy) {
            node.processes.tidy(tidy.attempt().assignment());
        } else if (effect instanceof ExecutorEffect.Audit audit) {
            loop.post(
                    new ExecutorEvent.Missing(
                            audit.assets().stream()
                                    .filter(
                                            asset ->
                                                    !node.disk.has(
                                                            VirtualDisk.whole(asset.digest())))
                                    .toList()));
        } else if (effect instanceof ExecutorEffect.Collect collect) {
            node.disk.collect(collect);
        } else {
            node.folders().carryOut(effect);
        }
    }

    private void fetch(ExecutorEffect.Fetch fetch) {
        Cargo cargo = fetch.cargo();
        Object ticket = new Object();
        fetches.put(cargo, ticket);
        Map<String, Long> bytesFrom = new HashMap<>();
        node.transfers.fetch(
                cargo,
                fetch.peers(),
                () -> loop.isOpen() && ticket.equals(fetches.get(cargo)),
                bytesFrom::put,
                failure -> {
                    fetches.remove(cargo);
                    loop.post(
                            failure.<ExecutorEvent>map(
                                            reason -> new ExecutorEvent.FetchFailed(cargo, reason))
                                    .orElseGet(() -> arrival(cargo, bytesFrom)));
                });
    }

    private ExecutorEvent arrival(Cargo cargo, Map<String, Long> bytesFrom) {
        if (cargo instanceof Cargo.Definition definition) {
            return new ExecutorEvent.DefinitionFetched(
                    definition, requireNonNull(world.definitions.get(cargo.digest())));
        }
        if (cargo instanceof Cargo.Copy) {
            node.disk.sync(cargo.digest());
        }
        return new ExecutorEvent.Fetched(cargo, bytesFrom);
    }
}
