package org.orrery.upgrade.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.history.Rollout;

/**
 * What upgrades have done to this node.
 *
 * @param applied those in force, oldest first
 * @param setbacks by rollout
 */
record Ledger(int format, List<Entry> applied, Map<String, Setback> setbacks) {
    static final int FORMAT = 1;
    static final Ledger EMPTY = new Ledger(FORMAT, List.of(), Map.of());

    Ledger {
        Json.requireFormat(format, FORMAT);
    }

    Optional<Entry> find(String rollout) {
        return applied.stream().filter(entry -> entry.rollout().equals(rollout)).findAny();
    }

    /** Whether the node is as a rollout would have it. */
    boolean reflects(Rollout rollout) {
        String undoes = rollout.upgrade().undoes();
        return undoes == null ? find(rollout.id()).isPresent() : find(undoes).isEmpty();
    }

    /** Why the node has given up on a rollout, if it has. */
    Optional<String> objection(Rollout rollout) {
        return Optional.ofNullable(setbacks.get(rollout.id()))
                .filter(setback -> setback.rulesOut(rollout))
                .map(Setback::cause);
    }

    /** This ledger once a trial has been committed. */
    Ledger with(Dossier trial) {
        Rollout rollout = trial.rollout();
        String undoes = rollout.upgrade().undoes();
        List<Entry> next = new ArrayList<>(applied);
        next.removeIf(
                entry -> entry.rollout().equals(rollout.id()) || entry.rollout().equals(undoes));
        if (undoes == null) {
            next.add(new Entry(rollout.id(), trial.change(), trial.wayBack()));
        }
        return new Ledger(format, next, setbacks);
    }

    Ledger with(Rollout rollout, Setback setback) {
        Map<String, Setback> next = new HashMap<>(setbacks);
        next.merge(rollout.id(), setback, Setback::then);
        return new Ledger(format, applied, next);
    }

    /** The files that it needs on the shelf. */
    Set<Digest> files() {
        return applied.stream()
                .flatMap(entry -> Stream.of(entry.change(), entry.wayBack()))
                .flatMap(patch -> patch.files().values().stream())
                .collect(Collectors.toSet());
    }

    record Entry(String rollout, Patch change, Patch wayBack) {}
}
