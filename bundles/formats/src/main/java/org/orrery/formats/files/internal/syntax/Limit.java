package org.orrery.formats.files.internal.syntax;

import java.util.List;
import org.orrery.api.model.Job;
import org.orrery.formats.files.BadInput;

/**
 * The most of something that a user's file may come to. Each is stated in {@code docs/limits.md}.
 *
 * @param unit what is counted, in the plural
 */
public record Limit(int most, String unit) {
    /** Eight times what Linux lets one argument or variable hold. */
    public static final Limit TEXT = new Limit(1_000_000, "characters");

    public static final Limit PATH = new Limit(4_096, "characters");
    static final Limit FILE_VALUES = new Limit(20_000_000, "values");
    public static final Limit JOB_VALUES = new Limit(50_000_000, "values");
    public static final Limit CHARACTERS = new Limit(500_000_000, "characters");
    public static final Limit TASKS = new Limit(Job.MAX_TASKS, "tasks");
    public static final Limit EDGES = new Limit(Job.MAX_EDGES, "edges");

    /** As many as one tree of a store may hold. */
    public static final Limit SHIPPED = new Limit(250_000, "shipped files and folders");

    /** Plans keep a rate for each pair of them. */
    public static final Limit NODES = new Limit(1_000, "nodes");

    public static final Limit LINKS = new Limit(100_000, "links");
    public static final Limit FAULTS = new Limit(10_000, "faults");

    /**
     * Refuses what stands at {@code place}, if it brings the count past this limit.
     *
     * @param whole what has that many, such as "the job"
     */
    public void require(long count, String whole, Place place) throws BadInput {
        if (count > most) {
            throw refusal(whole, place);
        }
    }

    /** The entries of a list, unless they are too many. */
    public List<Field> few(List<Field> entries, String whole) throws BadInput {
        if (entries.size() > most) {
            throw refusal(whole, entries.get(most).place());
        }
        return entries;
    }

    public BadInput refusal(String whole, Place place) {
        return place.refusal(
                "this takes " + whole + " over the limit of " + Numbers.grouped(most) + " " + unit);
    }
}
