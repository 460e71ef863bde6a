package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.membership.Charter;
import org.orrery.planning.Rates;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobArchive;

/**
 * What all parts of one simulated cluster share: time, chance, the links, and the truth about files
 * and runs.
 */
final class World {
    /** As on a real node. */
    private static final double TICK_SECONDS = 0.2;

    final Setup setup;
    final Charter charter;
    final Timetable timetable = new Timetable();
    final Chronicle chronicle = new Chronicle(timetable);
    final SplittableRandom random;
    final Rates rates;
    final Map<String, VirtualNode> nodes = new LinkedHashMap<>();
    final Radio radio = new Radio(this);
    final Promises promises = new Promises(this);
    final Troupe troupe = new Troupe(this);
    final List<Trial> trials = new ArrayList<>();
    final Map<String, Job> jobs = new HashMap<>();
    final Map<Digest, Job> definitions = new HashMap<>();
    final Map<Digest, JobArchive> archives = new HashMap<>();

    final Map<Digest, Saves.State> checkpoints = new HashMap<>();
    private final Map<String, Cohort> cohorts = new HashMap<>();

    /** The sizes of trees, and of those parts of them that tasks read by name. */
    final Map<Cargo.Files, Long> sizes = new HashMap<>();

    Conditions conditions = Conditions.PERFECT;

    World(Setup setup) {
        this.setup = setup;
        Charter standard =
                Charter.standard(
                        setup.network().nodes().stream()
                                .limit(setup.candidates())
                                .map(Node::id)
                                .toList());
        this.charter =
                new Charter(
                        standard.candidates(),
                        standard.barred(),
                        standard.period().multipliedBy(setup.tuning().slowness()),
                        standard.lostAfter().multipliedBy(setup.tuning().slowness()),
                        standard.longestPatience().multipliedBy(setup.tuning().slowness()),
                        standard.regroup().multipliedBy(setup.tuning().slowness()),
                        // Slowness saves idle messages, and must not hold back those of work.
                        standard.spacing());
        this.random = new SplittableRandom(setup.seed());
        this.rates = new Rates(setup.network(), setup.tuning().mapper().assumedBytesPerSecond());
    }

    VirtualNode node(String id) {
        return requireNonNull(nodes.get(id), id);
    }

    /** The programs that an attempt runs with, if it is of a gang. */
    Optional<Cohort> cohort(Attempt attempt) {
        return attempt.isOfGang()
                ? Optional.of(
                        cohorts.computeIfAbsent(
                                attempt.assignment(), id -> new Cohort(attempt.members().size())))
                : Optional.empty();
    }

    /** Chance that hangs on the seed and on these words, and on nothing that has happened. */
    SplittableRandom dice(String... words) {
        return new SplittableRandom(
                setup.seed()
                        ^ new BigInteger(
                                        Digest.of(String.join("/", words).getBytes(UTF_8)).hex(),
                                        16)
                                .longValue());
    }

    double tickSeconds() {
        return TICK_SECONDS * setup.tuning().slowness();
    }

    boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }

    /** The time that one message, sync or plan takes. */
    double delaySeconds() {
        return random.nextDouble() * conditions.delaySeconds();
    }
}
