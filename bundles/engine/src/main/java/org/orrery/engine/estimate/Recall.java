package org.orrery.engine.estimate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Task;

/** Finds the profiles that bear on a task, and carries them over to the node in question. */
final class Recall {
    /** Less than this is mostly the start of a process, which says little of a core's speed. */
    private static final double TELLING_CPU_SECONDS = 0.1;

    private final Map<Profile.Kind, Pool> byKind = new HashMap<>();
    private final Map<Profile.Kind, Pool> byName = new HashMap<>();
    private final IdentityHashMap<List<Profile.Kind>, Pool> bySiblings = new IdentityHashMap<>();
    private final Map<List<String>, OptionalDouble> paces = new HashMap<>();
    private final Pool none = new Pool();

    Recall(List<Profile> profiles) {
        for (Profile profile : profiles) {
            byKind.computeIfAbsent(profile.kind(), kind -> new Pool()).profiles.add(profile);
            byName.computeIfAbsent(name(profile.kind()), kind -> new Pool()).profiles.add(profile);
        }
    }

    /** What is known of a task in one of its modes. */
    Memory of(Kinds kinds, Task task, int mode) {
        Memory memory = ofMode(kinds, task, mode);
        if (!memory.pool.profiles.isEmpty() || task.modes().get(mode).seconds() == null) {
            return memory;
        }
        // Guesses are often far out, but in proportion. Set against what has been learnt of one
        // mode, the bare guess at another would keep that from ever being tried.
        for (int other = 0; other < task.modes().size(); other++) {
            Mode tried = task.modes().get(other);
            Pool runs =
                    other == mode || tried.seconds() == null || tried.seconds() <= 0
                            ? none
                            : ofMode(kinds, task, other).pool;
            if (!runs.profiles.isEmpty()) {
                return new Memory(runs, false, tried);
            }
        }
        return memory;
    }

    private Memory ofMode(Kinds kinds, Task task, int mode) {
        if (byKind.isEmpty()) {
            return new Memory(none, false);
        }
        Profile.Kind kind = kinds.of(task, mode);
        Pool own = byKind.get(kind);
        if (own != null && !kinds.isPooled(task)) {
            return new Memory(own, true);
        }
        if (kinds.isGuessedApart(task)) {
            return new Memory(none, false);
        }
        if (own != null) {
            return new Memory(own, false);
        }
        // Whoever changes a command and states its time knows better than the old command's runs.
        Pool renamed = task.modes().get(mode).seconds() == null ? byName.get(name(kind)) : null;
        return new Memory(
                renamed != null
                        ? renamed
                        : bySiblings.computeIfAbsent(kinds.siblings(task, mode), this::pool),
                false);
    }

    private Pool pool(List<Profile.Kind> kinds) {
        Pool pool = new Pool();
        kinds.forEach(kind -> pool.profiles.addAll(byKind.getOrDefault(kind, none).profiles));
        return pool;
    }

    private static Profile.Kind name(Profile.Kind kind) {
        return new Profile.Kind(kind.job(), kind.task(), kind.mode(), "");
    }

    /**
     * A profile's runs as they would have gone on a site. Only their work is scaled, not their
     * sleep.
     */
    private Stream<Footprint> carry(Profile profile, Site site) {
        Node node = site.node();
        double pace =
                profile.node().equals(node.id())
                        ? profile.speed() / node.speed()
                        : paces.computeIfAbsent(
                                        List.of(profile.node(), node.id()),
                                        pair -> measuredPace(profile.node(), node.id()))
                                .orElse(profile.speed() / node.speed());
        return profile.footprints().stream()
                .map(
                        run -> {
                            double busySeconds =
                                    run.busySeconds()
                                            * pace
                                            * Math.min(run.threads(), profile.cores())
                                            / Math.min(run.threads(), site.cores().whole());
                            return new Footprint(
                                    run.inputBytes(),
                                    run.seconds() - run.busySeconds() + busySeconds,
                                    busySeconds,
                                    run.cpuSeconds() * pace,
                                    run.threads(),
                                    run.peakMemoryBytes(),
                                    run.outputBytes());
                        });
    }

    /**
     * How many times more CPU time the same work takes on one node than on another, by the tasks
     * that both have run.
     */
    private OptionalDouble measuredPace(String from, String to) {
        List<Double> ratios = new ArrayList<>();
        for (Pool pool : byKind.values()) {
            List<Footprint> there = pool.runsOn(from);
            List<Footprint> here = pool.runsOn(to);
            if (!there.isEmpty() && !here.isEmpty()) {
                long bytes = here.get(here.size() - 1).inputBytes();
                Curve curve = new Curve(there);
                double before = curve.at(bytes).cpuSeconds();
                double after = new Curve(here).at(bytes).cpuSeconds();
                if (curve.covers(bytes) && Math.min(before, after) >= TELLING_CPU_SECONDS) {
                    ratios.add(after / before);
                }
            }
        }
        return ratios.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(Curve.median(ratios.stream().mapToDouble(Double::doubleValue)));
    }

    /** What a task would take of a node on its own, and how that is known. */
    record Expectation(Footprint alone, Estimate.Basis basis) {}

    /** The runs from which one task's are foreseen. */
    static final class Memory {
        private final Pool pool;
        private final boolean isOwn;

        /** The mode of the runs, if that is not the one in question. */
        private final @Nullable Mode lender;

        private Memory(Pool pool, boolean isOwn) {
            this(pool, isOwn, null);
        }

        private Memory(Pool pool, boolean isOwn, @Nullable Mode lender) {
            this.pool = pool;
            this.isOwn = isOwn;
            this.lender = lender;
        }

        List<Profile> profiles() {
            return isOwn ? Collections.unmodifiableList(pool.profiles) : List.of();
        }

        Expectation on(Site site, Mode mode, long inputBytes) {
            if (pool.profiles.isEmpty()) {
                Estimate guess = Estimate.guessed(mode, site.node());
                int threads = Math.max(1, mode.demand().slots());
                double cpuSeconds = guess.seconds() * Math.min(threads, site.cores().whole());
                return new Expectation(
                        new Footprint(
                                inputBytes,
                                guess.seconds(),
                                guess.seconds(),
                                cpuSeconds,
                                threads,
                                0,
                                0),
                        guess.basis());
            }
            Optional<Curve> here =
                    isOwn
                            ? pool.local(site).filter(curve -> curve.covers(inputBytes))
                            : Optional.empty();
            if (here.isPresent()) {
                return new Expectation(here.get().at(inputBytes), Estimate.Basis.RUNS_HERE);
            }
            Curve carried = pool.carried(site);
            return new Expectation(
                    inProportion(carried.at(inputBytes), mode, site.node()),
                    isOwn && carried.covers(inputBytes)
                            ? Estimate.Basis.RUNS_ELSEWHERE
                            : Estimate.Basis.SIMILAR_RUNS);
        }

        private Footprint inProportion(Footprint run, Mode mode, Node node) {
            double guessed = lender == null ? 0 : lender.guessedSeconds(node);
            if (guessed <= 0) {
                return run;
            }
            double factor = mode.guessedSeconds(node) / guessed;
            return new Footprint(
                    run.inputBytes(),
                    run.seconds() * factor,
                    run.busySeconds() * factor,
                    run.cpuSeconds() * factor,
                    run.threads(),
                    run.peakMemoryBytes(),
                    run.outputBytes());
        }

        OptionalLong outputBytes(long inputBytes) {
            return pool.profiles.isEmpty()
                    ? OptionalLong.empty()
                    : OptionalLong.of(pool.anywhere().at(inputBytes).outputBytes());
        }
    }

    /** Some profiles, and their curves once they have been asked for. */
    private final class Pool {
        final List<Profile> profiles = new ArrayList<>();
        private final Map<String, Optional<Curve>> local = new HashMap<>();
        private final Map<String, Curve> carried = new HashMap<>();
        private @Nullable Curve anywhere;

        List<Footprint> runsOn(String node) {
            return profiles.stream()
                    .filter(each -> each.node().equals(node))
                    .flatMap(each -> each.footprints().stream())
                    .toList();
        }

        Optional<Curve> local(Site site) {
            return local.computeIfAbsent(
                    site.node().id(),
                    node ->
                            profiles.stream()
                                    .filter(each -> each.node().equals(node))
                                    .findAny()
                                    .map(own -> new Curve(carry(own, site).toList())));
        }

        Curve carried(Site site) {
            return carried.computeIfAbsent(
                    site.node().id(),
                    node ->
                            new Curve(
                                    profiles.stream().flatMap(each -> carry(each, site)).toList()));
        }

        Curve anywhere() {
            if (anywhere == null) {
                anywhere =
                        new Curve(
                                profiles.stream()
                                        .flatMap(each -> each.footprints().stream())
                                        .toList());
            }
            return anywhere;
        }
    }
}
