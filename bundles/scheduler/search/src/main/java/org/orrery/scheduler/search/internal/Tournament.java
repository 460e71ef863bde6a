package org.orrery.scheduler.search.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Budget;
import org.orrery.planning.Schedule;

/**
 * Shares out a budget by successive halving. Many drafts are improved a little, the better half of
 * them for twice as long, and so on. Much of a schedule's length lies in a few early choices, such
 * as the node of a heavy join, which no small move revises.
 *
 * <p>Each bout has random numbers of its own, so the number of threads changes nothing but the time
 * taken.
 */
final class Tournament {
    /** About what a core takes. It only decides how wide the field is. */
    private static final double STEPS_PER_SECOND = 3e6;

    private static final int WIDEST_FIELD = 32;

    /** A draft cannot be judged before each of its tasks has been moved this often. */
    private static final int LEAST_PASSES = 200;

    /** More passes than this for each task find nothing more, so a small problem ends early. */
    private static final int MOST_PASSES_PER_TASK = 2000;

    /** The last rounds have this many bouts, if there are not more cores to fill. */
    private static final int LEAST_BOUTS = 2;

    private final Budget budget;
    private final long endNanos;
    private final SplittableRandom random;

    /** {@code endNanos} counts only if the budget has no steps. */
    Tournament(Budget budget, long endNanos, long seed) {
        this.budget = budget;
        this.endNanos = endNanos;
        this.random = new SplittableRandom(seed);
    }

    <D> Schedule winner(Strategy<D> strategy) throws InterruptedException {
        ExecutorService threads =
                Executors.newFixedThreadPool(
                        budget.cores(),
                        work -> {
                            Thread thread = new Thread(work, "orrery-search");
                            thread.setDaemon(true);
                            return thread;
                        });
        try {
            return strategy.schedule(winner(strategy, threads));
        } finally {
            threads.shutdownNow();
        }
    }

    private <D> D winner(Strategy<D> strategy, ExecutorService threads)
            throws InterruptedException {
        boolean isCounted = budget.steps() != null;
        long steps =
                Objects.requireNonNullElse(
                        budget.steps(),
                        MOST_PASSES_PER_TASK * strategy.stepsPerPass() * strategy.tasks());
        int field = field(isCounted ? steps : Math.min(steps, stepsInTime()), strategy);
        int rounds = Integer.numberOfTrailingZeros(field) + 1;
        List<D> ranked = List.of(strategy.first());
        for (int round = 0; round < rounds; round++) {
            int alive = field >> round;
            int bouts = Math.max(alive, isCounted ? LEAST_BOUTS : budget.cores());
            int waves = (bouts + budget.cores() - 1) / budget.cores();
            long nowNanos = System.nanoTime();
            long waveNanos = (endNanos - nowNanos) / (rounds - round) / waves;
            List<Callable<D>> work = new ArrayList<>();
            for (int number = 0; number < bouts; number++) {
                Bout<D> bout =
                        new Bout<>(
                                strategy,
                                steps / rounds / bouts,
                                isCounted
                                        ? null
                                        : nowNanos + (number / budget.cores() + 1) * waveNanos,
                                random.split());
                D draft = ranked.get(number % alive % ranked.size());
                work.add(
                        round > 0
                                ? () -> bout.refine(draft)
                                : number % alive == 0
                                        ? () -> bout.open(draft)
                                        : () -> bout.openAfresh(draft));
            }
            ranked =
                    results(threads.invokeAll(work)).stream()
                            .sorted(Comparator.comparing(strategy::score))
                            .toList();
        }
        return ranked.get(0);
    }

    private long stepsInTime() {
        return (long) ((endNanos - System.nanoTime()) / 1e9 * budget.cores() * STEPS_PER_SECOND);
    }

    /** How many drafts there are at first: a power of two. */
    private static int field(long steps, Strategy<?> strategy) {
        return Integer.highestOneBit(
                (int)
                        Math.max(
                                1,
                                Math.min(
                                        WIDEST_FIELD,
                                        steps / strategy.stepsPerPass() / LEAST_PASSES)));
    }

    private static <D> List<D> results(List<Future<D>> futures) throws InterruptedException {
        List<D> results = new ArrayList<>();
        for (Future<D> future : futures) {
            try {
                results.add(future.get());
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            }
        }
        return results;
    }

    /** One draft's turn in one round. */
    private record Bout<D>(
            Strategy<D> strategy, long steps, @Nullable Long endNanos, SplittableRandom random) {
        D open(D draft) {
            return strategy.improve(draft, new Effort(steps, endNanos), random);
        }

        /** With no time left for a fresh draft, {@code standIn} goes through. */
        D openAfresh(D standIn) {
            return isOver() ? standIn : open(strategy.fresh(random));
        }

        /**
         * Half of the effort may go to a shaken draft, and the rest goes to the better of the two.
         */
        D refine(D draft) {
            if (isOver()) {
                return draft;
            }
            Long halfwayNanos =
                    endNanos == null ? null : endNanos - (endNanos - System.nanoTime()) / 2;
            D tried =
                    strategy.improve(
                            random.nextBoolean() ? strategy.shake(draft, random) : draft,
                            new Effort(steps / 2, halfwayNanos),
                            random);
            D better = strategy.score(tried).compareTo(strategy.score(draft)) <= 0 ? tried : draft;
            return strategy.improve(better, new Effort(steps / 2, endNanos), random);
        }

        private boolean isOver() {
            return new Effort(steps, endNanos).spend(strategy.stepsPerPass()) >= 1;
        }
    }
}
