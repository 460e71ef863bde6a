package org.orrery.scheduler.search.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Resources;
import org.orrery.planning.Formation;
import org.orrery.planning.Heft;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;

/**
 * Hill climbing over what a list scheduler is told: the order of the tasks, and for some of them a
 * formation to take and a node to shun. Each try is a whole {@link Schedule}, so it serves gangs,
 * replicas and any mix of resources.
 */
final class Reordering implements Strategy<Reordering.Draft> {

    /** How many changes make a shaken draft. A fresh one has one for every few tasks. */
    private static final int SHAKE = 4;

    /** Each face is as likely as another. The last is left off where there is only one job. */
    private static final List<Change> DICE =
            List.of(
                    Change.FREE,
                    Change.RESHAPE,
                    Change.SHUN,
                    Change.MOVE,
                    Change.MOVE,
                    Change.MOVE,
                    Change.FAVOUR_JOB);

    private final Problem problem;
    private final Goal goal;
    private final Draft first;

    Reordering(Schedule first, Goal goal) {
        this.problem = first.problem();
        this.goal = goal;
        List<Turn> turns =
                Heft.inTurn(problem).stream()
                        .filter(vertex -> first.slot(vertex) != null)
                        .map(vertex -> new Turn(vertex, null, Turn.NO_NODE))
                        .toList();
        this.first = new Draft(turns, first, goal.score(first));
    }

    @Override
    public int tasks() {
        return first.turns().size();
    }

    @Override
    public long stepsPerPass() {
        return (long) tasks() * (problem.nodes().size() + 1);
    }

    @Override
    public Draft first() {
        return first;
    }

    @Override
    public Draft fresh(SplittableRandom random) {
        return changed(first, 1 + tasks() / SHAKE, random);
    }

    @Override
    public Draft shake(Draft draft, SplittableRandom random) {
        return changed(draft, SHAKE, random);
    }

    @Override
    public Draft improve(Draft draft, Effort effort, SplittableRandom random) {
        Draft best = draft;
        while (effort.spend(stepsPerPass()) < 1) {
            Draft tried = changed(best, 1 + random.nextInt(2), random);
            // Most changes leave every end where it was, and the way on leads across those.
            best = tried.score().compareTo(best.score()) <= 0 ? tried : best;
        }
        return best;
    }

    @Override
    public Goal.Score score(Draft draft) {
        return draft.score();
    }

    @Override
    public Schedule schedule(Draft draft) {
        return draft.schedule();
    }

    private Draft changed(Draft draft, int changes, SplittableRandom random) {
        List<Turn> turns = new ArrayList<>(draft.turns());
        for (int change = 0; change < changes; change++) {
            int place = random.nextInt(turns.size());
            Vertex vertex = turns.get(place).vertex();
            List<Integer> nodes = requireNonNull(draft.schedule().slot(vertex)).nodes();
            List<Formation> formations = vertex.formations();
            switch (DICE.get(random.nextInt(goal.jobs() > 1 ? DICE.size() : DICE.size() - 1))) {
                case FREE -> turns.set(place, new Turn(vertex, null, Turn.NO_NODE));
                case RESHAPE ->
                        turns.set(
                                place,
                                new Turn(
                                        vertex,
                                        formations.get(random.nextInt(formations.size())),
                                        Turn.NO_NODE));
                case SHUN ->
                        turns.set(
                                place,
                                new Turn(
                                        vertex,
                                        turns.get(place).formation(),
                                        nodes.get(random.nextInt(nodes.size()))));
                case FAVOUR_JOB ->
                        turns.sort(
                                Comparator.comparing(turn -> turn.vertex().job() != vertex.job()));
                case MOVE -> move(turns, place, random);
            }
        }
        Schedule schedule = new Schedule(problem);
        turns.forEach(turn -> schedule.admit(turn.slotIn(schedule)));
        return new Draft(turns, schedule, goal.score(schedule));
    }

    /** To anywhere between its last predecessor and its first successor. */
    private static void move(List<Turn> turns, int place, SplittableRandom random) {
        Turn moved = turns.remove(place);
        int earliest = place;
        while (earliest > 0 && !moved.reads(turns.get(earliest - 1))) {
            earliest--;
        }
        int latest = place;
        while (latest < turns.size() && !turns.get(latest).reads(moved)) {
            latest++;
        }
        turns.add(random.nextInt(earliest, latest + 1), moved);
    }

    private enum Change {
        FREE,
        RESHAPE,
        SHUN,
        MOVE,
        FAVOUR_JOB
    }

    /** {@code turns} has each task after its predecessors. */
    record Draft(List<Turn> turns, Schedule schedule, Goal.Score score) {}

    /**
     * A task, and what is asked of its slot. If there is no such slot, it takes the earliest.
     *
     * @param formation null for any
     * @param shunned the number of a node
     */
    record Turn(Vertex vertex, @Nullable Formation formation, int shunned) {
        static final int NO_NODE = -1;

        boolean reads(Turn other) {
            return vertex.edges().stream().anyMatch(edge -> edge.from() == other.vertex.index());
        }

        Slot slotIn(Schedule schedule) {
            Schedule.Choice usual = schedule.usualChoice(vertex);
            Schedule.Choice choosy =
                    new Schedule.Choice() {
                        @Override
                        public double reluctance(int node) {
                            return usual.reluctance(node);
                        }

                        @Override
                        public boolean admits(int node, Resources demand, double soonestFinish) {
                            return node != shunned;
                        }
                    };
            Slot asked =
                    formation == null
                            ? schedule.earliest(vertex, choosy)
                            : schedule.earliest(vertex, formation, choosy);
            return asked != null ? asked : requireNonNull(schedule.earliest(vertex, usual));
        }
    }
}
