package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Digest;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.protocol.history.Fact;

/** A node's journal and store, which know what has been synced. */
final class VirtualDisk {
    /** How long the store spares what has been put in it and is not yet on the books. */
    private static final double PIN_SECONDS = 60;

    private final World world;
    private final List<Fact> journal = new ArrayList<>();
    private final Map<Cargo.Files, Stored> store = new LinkedHashMap<>();
    private int synced;
    private long wholeSyncs;
    boolean isFull;

    /** The largest output that fits. */
    long roomBytes = Long.MAX_VALUE;

    VirtualDisk(World world) {
        this.world = world;
    }

    List<Fact> journal() {
        return List.copyOf(journal);
    }

    /** What would outlast a power cut. */
    List<Fact> syncedJournal() {
        return journal.subList(0, synced);
    }

    /** Returns what completes the write's sync, if it asks for one. */
    Runnable write(ExecutorEffect.Journal write) {
        if (write.replaces()) {
            journal.clear();
        }
        journal.addAll(write.facts());
        if (write.replaces()) {
            syncJournal();
        }
        int length = journal.size();
        long before = wholeSyncs;
        return () -> synced = wholeSyncs == before ? Math.max(synced, length) : synced;
    }

    /** Syncs all of the journal at once, which overtakes any sync that is under way. */
    void syncJournal() {
        synced = journal.size();
        wholeSyncs++;
    }

    /** Loses some of what has not been synced. */
    void cutPower() {
        journal.subList(synced + world.random.nextInt(journal.size() - synced + 1), journal.size())
                .clear();
        store.values().removeIf(stored -> !stored.isSynced && world.happens(0.5));
        syncJournal();
    }

    /** Says whether that is new. */
    boolean put(Cargo.Files files) {
        boolean isNew = !has(files);
        Stored stored = store.computeIfAbsent(files, key -> new Stored());
        stored.isDamaged = false;
        return isNew;
    }

    void putPinned(Digest digest) {
        put(whole(digest));
        requireNonNull(store.get(whole(digest))).pinnedUntilSeconds =
                world.timetable.nowSeconds() + PIN_SECONDS;
    }

    void sync(Digest digest) {
        requireNonNull(store.get(whole(digest))).isSynced = true;
    }

    boolean has(Cargo.Files files) {
        return store.containsKey(files) || store.containsKey(whole(files.digest()));
    }

    boolean hasSynced(Digest digest) {
        Stored stored = store.get(whole(digest));
        return stored != null && stored.isSynced;
    }

    /** Reads files, and says whether they were sound. What is found damaged is deleted. */
    boolean read(Cargo.Files files) {
        Stored stored = store.get(whole(files.digest()));
        if (stored != null && stored.isDamaged) {
            store.keySet().removeIf(each -> each.digest().equals(files.digest()));
        }
        return has(files);
    }

    /** The trees and blobs that are here whole. */
    List<Digest> contents() {
        return store.keySet().stream()
                .filter(files -> files.only() == null)
                .map(Cargo.Files::digest)
                .toList();
    }

    void damage(Digest digest) {
        requireNonNull(store.get(whole(digest))).isDamaged = true;
    }

    void collect(ExecutorEffect.Collect keep) {
        store.entrySet()
                .removeIf(
                        each ->
                                !keep.trees().contains(each.getKey().digest())
                                        && !keep.blobs().contains(each.getKey().digest())
                                        && world.timetable.nowSeconds()
                                                >= each.getValue().pinnedUntilSeconds);
    }

    static Cargo.Files whole(Digest digest) {
        return new Cargo.Files(digest, null);
    }

    private static final class Stored {
        boolean isSynced;
        boolean isDamaged;
        double pinnedUntilSeconds;
    }
}
