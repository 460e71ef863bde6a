package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.engine.executor.Inlet;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Serial;

/**
 * The folders of one machine that missions watch or deliver to. Like real ones, they outlast its
 * node and its power.
 */
public final class VirtualFolders {
    /** As many as a real node takes at one look. */
    private static final int MAX_LOT = 256;

    private final World world;
    private final VirtualNode node;
    private final Map<String, Tray> trays = new TreeMap<>();
    private final Set<String> delivered = new LinkedHashSet<>();
    private final Set<String> setAside = new LinkedHashSet<>();
    private List<Inlet> open = List.of();

    VirtualFolders(World world, VirtualNode node) {
        this.world = world;
        this.node = node;
    }

    /** A sensor has finished a file. */
    public void put(String mission, String buffer, String name, long bytes) {
        tray(Report.Work.inletKey(mission, buffer)).files.addLast(new File(name, bytes));
        look();
    }

    /** The names of the files that have been delivered here. */
    public Set<String> delivered() {
        return Collections.unmodifiableSet(delivered);
    }

    /** The names of those that have been set aside here. */
    public Set<String> setAside() {
        return Collections.unmodifiableSet(setAside);
    }

    /** How many files have yet to be taken in for good. */
    public int waiting() {
        return trays.values().stream()
                .mapToInt(
                        tray ->
                                tray.files.size()
                                        + (tray.staged == null ? 0 : tray.staged.items().size()))
                .sum();
    }

    boolean listens(String mission, String buffer) {
        return node.isAwake()
                && open.stream()
                        .anyMatch(
                                inlet ->
                                        inlet.listens()
                                                && inlet.key()
                                                        .equals(
                                                                Report.Work.inletKey(
                                                                        mission, buffer)));
    }

    /** The node has started, and knows nothing of what its last boot was taking in. */
    void reset() {
        open = List.of();
        for (Tray tray : trays.values()) {
            tray.isOffered = false;
            tray.next = null;
        }
    }

    void carryOut(ExecutorEffect effect) {
        if (effect instanceof ExecutorEffect.OpenInlets inlets) {
            open = inlets.inlets();
            look();
        } else if (effect instanceof ExecutorEffect.Acknowledge acknowledged) {
            trays.values().stream()
                    .filter(
                            tray ->
                                    tray.staged != null
                                            && tray.staged.id().equals(acknowledged.lot()))
                    .forEach(tray -> tray.staged = null);
            look();
        } else if (effect instanceof ExecutorEffect.Deliver deliver) {
            boolean isSound =
                    deliver.items().stream()
                            .allMatch(item -> node.read(VirtualDisk.whole(item.tree())));
            if (isSound) {
                deliver.items().forEach(item -> delivered.add(item.fileName()));
            }
            node.tell(
                    isSound
                            ? new ExecutorEvent.HandedOver(deliver.lot())
                            : new ExecutorEvent.DeliveryFailed(
                                    deliver.lot(), "an item was damaged"));
        } else if (effect instanceof ExecutorEffect.SetAside aside
                && node.disk.has(VirtualDisk.whole(aside.reject().item().tree()))) {
            setAside.add(aside.reject().item().fileName());
        }
    }

    private void look() {
        for (Inlet inlet : node.isUp() ? open : List.<Inlet>of()) {
            Tray tray = tray(inlet.key());
            if (tray.staged == null && inlet.room() > 0 && !tray.files.isEmpty()) {
                tray.staged = stage(inlet, tray);
                tray.isOffered = false;
            }
            if (tray.staged != null && !tray.isOffered) {
                tray.isOffered = true;
                Digest tree = tray.staged.items().get(0).tree();
                node.disk.putPinned(tree);
                node.disk.sync(tree);
                node.tell(new ExecutorEvent.Arrived(tray.staged));
            }
        }
    }

    private Lot stage(Inlet inlet, Tray tray) {
        Serial first =
                Objects.requireNonNullElseGet(
                        tray.next,
                        () -> Serial.firstOf(node.id(), Long.toString(node.boots()), inlet.key()));
        Digest tree = Digest.of(("lot " + first).getBytes(UTF_8));
        List<Item> items = new ArrayList<>();
        while (items.size() < Math.min(MAX_LOT, inlet.room()) && !tray.files.isEmpty()) {
            File file = tray.files.removeFirst();
            items.add(new Item(first.plus(items.size()), tree, file.name(), file.bytes()));
            world.sizes.put(new Cargo.Files(tree, file.name()), file.bytes());
        }
        world.sizes.put(VirtualDisk.whole(tree), items.stream().mapToLong(Item::bytes).sum());
        tray.next = first.plus(items.size());
        return new Lot(inlet.mission(), inlet.buffer().id(), items, null, 0);
    }

    private Tray tray(String inlet) {
        return trays.computeIfAbsent(inlet, key -> new Tray());
    }

    private record File(String name, long bytes) {}

    /** One watched folder. */
    private static final class Tray {
        final Deque<File> files = new ArrayDeque<>();

        /** What has been moved aside under its ids, until the journal has it. */
        @Nullable Lot staged;

        boolean isOffered;
        @Nullable Serial next;
    }
}
