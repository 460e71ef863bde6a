package org.orrery.scheduler.search.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.api.model.Priority;
import org.orrery.api.plan.OpenJob;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;

/**
 * What makes one plan better than another. For each priority from the highest down: that its jobs
 * miss their deadlines by less, and then that none ends later than in the first plan. Last, that
 * the jobs end sooner in sum.
 *
 * <p>So a job gives way only to the deadline of one that is as urgent or more, and a stream of
 * short jobs cannot starve a long one.
 */
final class Goal {
    private static final List<Priority> HIGHEST_FIRST =
            Stream.of(Priority.values()).sorted(Comparator.reverseOrder()).toList();
    private static final int PRIORITIES = HIGHEST_FIRST.size();

    /** Ends that differ by less than this share of them differ by rounding. */
    private static final double TIE = 1e-9;

    // By job.
    private final double[] firstEnds;
    private final double[] deadlines;
    private final int[] classes;

    Goal(Schedule first) {
        List<OpenJob> jobs = first.problem().snapshot().jobs();
        firstEnds = ends(first);
        deadlines = jobs.stream().mapToDouble(job -> Math.max(0, job.secondsLeft())).toArray();
        classes =
                jobs.stream()
                        .mapToInt(job -> HIGHEST_FIRST.indexOf(job.definition().priority()))
                        .toArray();
    }

    int jobs() {
        return firstEnds.length;
    }

    /** When a job should end at the latest. */
    double due(int job) {
        return Math.min(firstEnds[job], deadlines[job]);
    }

    /** That of a schedule of the same tasks as the first. */
    Score score(Schedule schedule) {
        return score(ends(schedule));
    }

    /** {@code ends} is by job. */
    Score score(double[] ends) {
        double[] terms = new double[2 * PRIORITIES + 1];
        for (int job = 0; job < ends.length; job++) {
            terms[2 * classes[job]] += Math.max(0, ends[job] - deadlines[job]);
            terms[2 * classes[job] + 1] += Math.max(0, ends[job] - firstEnds[job] * (1 + TIE));
            terms[2 * PRIORITIES] += ends[job];
        }
        // A gain that is only rounding must not excuse a loss in a later term.
        Arrays.setAll(terms, term -> (float) terms[term]);
        return new Score(terms);
    }

    private static double[] ends(Schedule schedule) {
        double[] ends = new double[schedule.problem().snapshot().jobs().size()];
        for (Slot slot : schedule.slots()) {
            ends[slot.vertex().job()] = Math.max(ends[slot.vertex().job()], slot.finish());
        }
        return ends;
    }

    /** The less, the better. */
    static final class Score implements Comparable<Score> {
        private final double[] terms;

        private Score(double[] terms) {
            this.terms = terms;
        }

        @Override
        public int compareTo(Score other) {
            return Arrays.compare(terms, other.terms);
        }
    }
}
