package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * How a kind of task has run on one node.
 *
 * @param speed the node's, as it was stated then
 * @param cores the whole cores that the node had
 * @param runs how many there have been, of which the footprints are the latest at each input size
 * @param footprints oldest first
 */
public record Profile(
        Kind kind, String node, double speed, int cores, long runs, List<Footprint> footprints) {

    /** The most footprints in one profile. */
    public static final int MAX_FOOTPRINTS = 12;

    public Profile {
        requireNonNull(kind, "kind");
        Names.require(node);
        footprints = List.copyOf(footprints);
        if (!(speed > 0)
                || cores < 1
                || footprints.isEmpty()
                || footprints.size() > MAX_FOOTPRINTS) {
            throw new IllegalArgumentException(
                    "a profile needs a speed, a core, and from 1 to "
                            + MAX_FOOTPRINTS
                            + " footprints");
        }
    }

    /**
     * What makes a task of one job the same as a task of another.
     *
     * @param job the job's name
     * @param task the task's id, or the stem that very many ids share
     * @param mode an index into the task's modes
     * @param recipe a digest of its command and variables
     */
    public record Kind(String job, String task, int mode, String recipe) {
        public Kind {
            requireNonNull(job, "job");
            requireNonNull(task, "task");
            requireNonNull(recipe, "recipe");
        }
    }
}
