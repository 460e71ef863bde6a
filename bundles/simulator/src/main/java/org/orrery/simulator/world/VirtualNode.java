package org.orrery.simulator.world;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Link;
import org.orrery.api.model.Node;
import org.orrery.api.transport.MessageBus;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.model.Offer;

/** One machine, with the node that runs on it and all that can befall the two. */
public final class VirtualNode {
    final Node node;
    final int number;
    final VirtualDisk disk;
    final Processor processor;
    final Processes processes;
    final Transfers transfers;
    final VirtualFpgas fpgas;
    private final World world;
    private final VirtualFolders folders;
    private final VirtualAnnex annex = new VirtualAnnex(this);
    private @Nullable VirtualExecutor executor;
    private @Nullable VirtualMapper mapper;
    private long boots;
    private boolean isConnected;
    private boolean isDraining;
    private long clockOffsetNanos;
    private @Nullable Double frozenAtSeconds;
    private double frozenSeconds;
    private final List<Runnable> atThaw = new ArrayList<>();

    VirtualNode(World world, Node node, int number) {
        this.world = world;
        this.node = node;
        this.number = number;
        this.disk = new VirtualDisk(world);
        this.processor = new Processor(world, this);
        this.processes = new Processes(world, this);
        this.transfers = new Transfers(world, this);
        this.fpgas = new VirtualFpgas(node);
        this.folders = new VirtualFolders(world, this);
    }

    /** Its id. */
    public String id() {
        return node.id();
    }

    /**
     * Starts the node from what is on its disk, unless it runs. Its clock has nothing to do with
     * any other.
     */
    public void boot() {
        if (executor != null) {
            return;
        }
        if (boots++ > 0) {
            note("starts again");
        }
        clockOffsetNanos = world.random.nextLong() >> 3;
        isConnected = false;
        folders.reset();
        VirtualExecutor started = new VirtualExecutor(world, this);
        executor = started;
        world.radio.plugIn(this);
        tick(started);
        if (!world.setup.estimators().isEmpty()) {
            monitor(started);
        }
    }

    /** Ends the node's process, as {@code kill -9} does. Its tasks run on. */
    public void kill() {
        stop(true, "is killed");
    }

    /** Cuts the machine's power. Its tasks end, and it loses some of what it had not synced. */
    public void crash() {
        stop(false, "loses power");
        processes.cutPower();
        disk.cutPower();
    }

    /** Stops or restarts all that runs on the machine but its clock. */
    public void setFrozen(boolean isFrozen) {
        if (isFrozen && isAwake()) {
            note("freezes");
            frozenAtSeconds = world.timetable.nowSeconds();
        } else if (!isFrozen && frozenAtSeconds != null) {
            note("thaws");
            thaw();
        }
    }

    /** Moves the machine's monotonic clock on, as the suspension of a virtual machine can. */
    public void jumpClock(Duration jump) {
        note("sees its clock jump by " + jump.toSeconds() + " s");
        clockOffsetNanos += jump.toNanos();
    }

    /** Has the machine's owner keep this many threads busy from now on. */
    public void setLoad(double threads) {
        processor.setLoad(threads);
    }

    /** Fills the disk but for the journal's reserve, or makes room. */
    public void setDiskFull(boolean isFull) {
        note(isFull ? "runs out of disk" : "has room on its disk again");
        disk.isFull = isFull;
        renewOffer();
    }

    /** Does what {@code drain} does, or undoes it. */
    public void setDraining(boolean draining) {
        note(draining ? "is told to drain" : "is told to take work again");
        isDraining = draining;
        renewOffer();
    }

    /** Flips a bit in the configuration of its FPGAs. */
    public void upset() {
        note("has its FPGAs upset");
        fpgas.upset();
        processes.taint();
        renewOffer();
    }

    /** Removes the driver of its FPGAs, or installs it again. */
    public void setDriverMissing(boolean isMissing) {
        note(isMissing ? "loses its FPGA driver" : "has its FPGA driver again");
        fpgas.setDriver(!isMissing);
        if (isMissing) {
            processes.taint();
        }
        renewOffer();
    }

    /** Changes the bytes of a tree or blob in the store, unnoticed until it is read. */
    public void damage(Digest digest) {
        note("has the file " + digest.hex().substring(0, 8) + " damaged");
        world.promises.excuse(digest);
        disk.damage(digest);
    }

    /** Where missions' items arrive and are delivered. */
    public VirtualFolders folders() {
        return folders;
    }

    /** Its annex, which it offers once that is installed. */
    public VirtualAnnex annex() {
        return annex;
    }

    /** The trees and blobs in its store. */
    public List<Digest> stored() {
        return disk.contents();
    }

    /** What has crossed to this node. */
    public long bytesFetched() {
        return transfers.bytesFetched();
    }

    long boots() {
        return boots;
    }

    boolean isUp() {
        return executor != null;
    }

    boolean isAwake() {
        return executor != null && frozenAtSeconds == null;
    }

    long clockNanos() {
        return world.timetable.nowNanos() + clockOffsetNanos;
    }

    /** For how long the machine has not been frozen. */
    double awakeSeconds() {
        return Objects.requireNonNullElse(frozenAtSeconds, world.timetable.nowSeconds())
                - frozenSeconds;
    }

    Optional<VirtualMapper> mapper() {
        return Optional.ofNullable(mapper);
    }

    /** The machine or its annex, whichever an attempt is for. */
    Node placeOf(Attempt attempt) {
        return attempt.member().isInAnnex() ? annex.node().orElseThrow() : node;
    }

    Offer offer() {
        List<Link> links =
                world.setup.network().links().stream()
                        .filter(link -> link.one().equals(id()) || link.other().equals(id()))
                        .toList();
        Node offered =
                isDraining
                        ? node.closed("it is draining")
                        : disk.isFull ? node.closed("its disk is full") : node;
        return new Offer(
                offered.with(fpgas.all()),
                annex.offered().stream().toList(),
                List.of("virtual:" + id()),
                boots,
                links,
                Map.of(),
                isDraining,
                List.of(),
                null);
    }

    void renewOffer() {
        tell(new ExecutorEvent.OfferChanged(offer()));
    }

    /** Reads from the store, which tells the executor of what it finds wanting. */
    boolean read(Cargo.Files files) {
        boolean isSound = disk.read(files);
        if (!isSound) {
            tell(new ExecutorEvent.StoreInDoubt());
        }
        return isSound;
    }

    /** Does something once the machine has been running for this long. */
    void afterWaking(double seconds, Runnable action) {
        double frozenBefore = frozenSeconds;
        world.timetable.after(
                seconds,
                () -> {
                    if (frozenAtSeconds != null) {
                        double left =
                                world.timetable.nowSeconds()
                                        - frozenAtSeconds
                                        + frozenSeconds
                                        - frozenBefore;
                        atThaw.add(() -> afterWaking(left, action));
                    } else if (frozenSeconds > frozenBefore) {
                        afterWaking(frozenSeconds - frozenBefore, action);
                    } else {
                        action.run();
                    }
                });
    }

    void tell(ExecutorEvent event) {
        if (executor != null) {
            executor.loop.post(event);
        }
    }

    void setConnected(boolean connected) {
        isConnected = connected;
        tell(new ExecutorEvent.ConnectionChanged(connected));
        mapper().ifPresent(host -> host.loop.post(new MapperEvent.ConnectionChanged(connected)));
    }

    /** A node's own messages reach it without a broker. */
    void send(Message message, MessageBus.Reach reach) {
        boolean isForSelf = message.addressee().filter(id()::equals).isPresent();
        if (isForSelf || message.addressee().isEmpty()) {
            receive(message);
        }
        if (!isForSelf
                && !(message instanceof Report
                        && mapper != null
                        && reach == MessageBus.Reach.ONE)) {
            world.radio.publish(message, reach);
        }
    }

    void receive(Message message) {
        if (!(message instanceof Report)) {
            tell(new ExecutorEvent.Received(message));
        }
        if (mapper != null && (message instanceof Report || message instanceof Will)) {
            mapper.loop.post(new MapperEvent.Received(message));
        }
    }

    void changeOffice(@Nullable Office office) {
        if (mapper != null) {
            world.chronicle.note(Chronicle.Topic.CLUSTER, id() + " steps down");
            mapper.loop.close();
        }
        mapper = office == null ? null : new VirtualMapper(world, this, office);
        if (mapper != null) {
            world.chronicle.note(Chronicle.Topic.CLUSTER, id() + " becomes the mapper");
            mapper.loop.post(new MapperEvent.ConnectionChanged(isConnected));
        }
    }

    private void stop(boolean socketsClose, String how) {
        if (executor == null) {
            return;
        }
        note(how);
        executor.loop.close();
        executor = null;
        mapper().ifPresent(host -> host.loop.close());
        mapper = null;
        thaw();
        world.radio.unplug(id(), socketsClose);
    }

    private void thaw() {
        if (frozenAtSeconds != null) {
            frozenSeconds += world.timetable.nowSeconds() - frozenAtSeconds;
            frozenAtSeconds = null;
            atThaw.forEach(Runnable::run);
            atThaw.clear();
        }
    }

    private void tick(VirtualExecutor boot) {
        if (!boot.loop.isOpen()) {
            return;
        }
        if (isAwake()) {
            world.radio.tend(id());
            // On a real node each has a thread of its own.
            boolean isMapperFirst = world.happens(0.5);
            mapper().filter(host -> isMapperFirst).ifPresent(host -> host.loop.step());
            boot.loop.step();
            mapper().filter(host -> !isMapperFirst).ifPresent(host -> host.loop.step());
        }
        world.timetable.after(world.tickSeconds(), () -> tick(boot));
    }

    private void monitor(VirtualExecutor boot) {
        if (boot.loop.isOpen()) {
            boot.loop.post(new ExecutorEvent.Measured(processor.vitals()));
            afterWaking(world.setup.tuning().slowness(), () -> monitor(boot));
        }
    }

    private void note(String what) {
        world.chronicle.note(Chronicle.Topic.FAULT, id() + " " + what);
    }
}
