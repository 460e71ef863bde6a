package org.orrery.simulator.world;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Cargo;

/** Brings files into one node's store. A transfer has its link to itself, as plans assume. */
final class Transfers {
    /** How long a peer may be silent before a transfer is given up, as in the HTTP transport. */
    private static final double PATIENCE_SECONDS = 10;

    private final World world;
    private final VirtualNode node;
    private long bytesFetched;
    private double busyUntilSeconds;

    Transfers(World world, VirtualNode node) {
        this.world = world;
        this.node = node;
    }

    /** Whether files are on their way. */
    boolean isBusy() {
        return world.timetable.nowSeconds() < busyUntilSeconds;
    }

    long bytesFetched() {
        return bytesFetched;
    }

    /**
     * Tries this node's store and then each peer in turn.
     *
     * @param isWanted turns false once the fetch is cancelled, or its node has stopped
     * @param brought is told what has crossed a link, and from where
     * @param done is given nothing for a success, and otherwise the reason
     */
    void fetch(
            Cargo cargo,
            List<Peer> peers,
            BooleanSupplier isWanted,
            ObjLongConsumer<String> brought,
            Consumer<Optional<String>> done) {
        Cargo.Files files =
                cargo instanceof Cargo.Files some ? some : VirtualDisk.whole(cargo.digest());
        // Files are checked when they are copied into a task's folder, and all else when it is
        // fetched.
        if (cargo instanceof Cargo.Files
                ? node.disk.has(files)
                : node.disk.has(files) && node.read(files)) {
            done.accept(Optional.empty());
        } else {
            ask(files, peers, isWanted, brought, done);
        }
    }

    private void ask(
            Cargo.Files files,
            List<Peer> peers,
            BooleanSupplier isWanted,
            ObjLongConsumer<String> brought,
            Consumer<Optional<String>> done) {
        if (peers.isEmpty() || node.disk.isFull) {
            world.promises.excuse(files.digest());
            done.accept(
                    Optional.of(
                            node.disk.isFull ? "the disk is full" : "no holder in reach has it"));
            return;
        }
        VirtualNode source = world.node(peers.get(0).node());
        long bytes =
                world.sizes.getOrDefault(
                        files, world.sizes.getOrDefault(VirtualDisk.whole(files.digest()), 0L));
        boolean isServed = world.radio.joins(node.id(), source.id()) && source.read(files);
        boolean isSilent = source.isUp() && !world.radio.joins(node.id(), source.id());
        double seconds =
                isServed
                        ? world.rates.transferSeconds(bytes, source.number, node.number)
                        : isSilent ? PATIENCE_SECONDS : 0;
        if (isServed) {
            busyUntilSeconds = Math.max(busyUntilSeconds, world.timetable.nowSeconds() + seconds);
        }
        long boots = source.boots();
        world.timetable.after(
                seconds + world.delaySeconds(),
                () -> {
                    if (!isWanted.getAsBoolean()) {
                        return;
                    }
                    if (isServed
                            && source.boots() == boots
                            && world.radio.joins(node.id(), source.id())) {
                        if (node.disk.put(files) && bytes > 0) {
                            bytesFetched += bytes;
                            brought.accept(source.id(), bytes);
                        }
                        done.accept(Optional.empty());
                    } else {
                        ask(files, peers.subList(1, peers.size()), isWanted, brought, done);
                    }
                });
    }
}
