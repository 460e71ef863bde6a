package org.orrery.scheduler.search.internal;

import java.util.SplittableRandom;
import org.orrery.planning.Schedule;

/**
 * A way to search. Its methods are called from several threads, and change no draft that they are
 * given.
 *
 * @param <D> its form of a schedule
 */
interface Strategy<D> {
    int tasks();

    /** What it costs to offer each task one move. A step takes about as long in any strategy. */
    long stepsPerPass();

    /** The draft of the first plan. */
    D first();

    /** One that is made afresh, and unlike the others. */
    D fresh(SplittableRandom random);

    /** One like {@code draft}, but too far from it for {@link #improve} to lead there. */
    D shake(D draft, SplittableRandom random);

    /** The best that is found from {@code draft} on, which is no worse than that. */
    D improve(D draft, Effort effort, SplittableRandom random);

    Goal.Score score(D draft);

    Schedule schedule(D draft);
}
