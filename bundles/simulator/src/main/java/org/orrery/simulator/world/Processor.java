package org.orrery.simulator.world;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.api.model.Usage;
import org.orrery.protocol.model.Pace;
import org.orrery.protocol.model.Vitals;

/**
 * One machine's cores, of which it has one for each slot. Each program has a thread for each of its
 * slots and never sleeps, and they share the cores fairly with the threads of the machine's owner.
 */
final class Processor {
    /** How long a real node takes to tell a lasting change of load from a blip. */
    private static final double NOTICE_SECONDS = 2;

    private final World world;
    private final VirtualNode node;
    private final int cores;
    private final Map<String, Work> works = new LinkedHashMap<>();
    private double ownersThreads;
    private double noticedThreads;
    private double share = 1;

    Processor(World world, VirtualNode node) {
        this.world = world;
        this.node = node;
        this.cores = Math.max(1, node.node.capacity().slots());
    }

    void setLoad(double threads) {
        ownersThreads = threads;
        world.timetable.after(NOTICE_SECONDS, () -> noticedThreads = threads);
        reshare();
    }

    /**
     * Runs a program that would take {@code seconds} alone, unless it is {@linkplain #drop dropped}
     * first.
     */
    void run(String assignment, int threads, double seconds, Consumer<Usage> done) {
        Work work = new Work(assignment, threads, seconds, done);
        works.put(assignment, work);
        work.proceed();
        reshare();
    }

    /** How far a program has got; empty once it has done all its work. */
    Optional<Double> doneSeconds(String assignment) {
        return Optional.ofNullable(works.get(assignment))
                .map(work -> work.doneSeconds + (node.awakeSeconds() - work.sinceSeconds) * share);
    }

    void drop(String assignment) {
        works.remove(assignment);
        reshare();
    }

    /** What the node's monitor would say now. */
    Vitals vitals() {
        Load load = new Load(Math.min(1, noticedThreads / cores), noticedThreads);
        Map<String, Pace> paces = new HashMap<>();
        works.forEach(
                (assignment, work) ->
                        paces.put(assignment, new Pace(work.lostSeconds(), 1 / share)));
        return new Vitals(
                Cores.plain(cores),
                new Outlook(load, load, null),
                null,
                0,
                0,
                null,
                paces,
                Map.of());
    }

    private void reshare() {
        int threads = works.values().stream().mapToInt(work -> work.threads).sum();
        double next = ownersThreads == 0 ? 1 : Math.min(1, cores / (threads + ownersThreads));
        if (next != share) {
            works.values().forEach(Work::pause);
            share = next;
            works.values().forEach(Work::proceed);
        }
    }

    private final class Work {
        final int threads;
        private final String assignment;
        private final double seconds;
        private final Consumer<Usage> done;
        private double doneSeconds;
        private double lostSeconds;
        private double sinceSeconds;
        private int turns;

        Work(String assignment, int threads, double seconds, Consumer<Usage> done) {
            this.assignment = assignment;
            this.threads = threads;
            this.seconds = seconds;
            this.done = done;
        }

        double lostSeconds() {
            return lostSeconds + (node.awakeSeconds() - sinceSeconds) * (1 - share);
        }

        void pause() {
            lostSeconds = lostSeconds();
            doneSeconds += (node.awakeSeconds() - sinceSeconds) * share;
        }

        void proceed() {
            sinceSeconds = node.awakeSeconds();
            int turn = ++turns;
            node.afterWaking(
                    Math.max(0, seconds - doneSeconds) / share,
                    () -> {
                        if (turn == turns && equals(works.get(assignment))) {
                            Usage usage =
                                    new Usage(
                                            seconds * threads,
                                            threads,
                                            seconds,
                                            Math.max(0, lostSeconds()),
                                            0);
                            drop(assignment);
                            done.accept(usage);
                        }
                    });
        }
    }
}
