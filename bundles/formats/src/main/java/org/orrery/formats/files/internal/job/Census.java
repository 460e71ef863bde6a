package org.orrery.formats.files.internal.job;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Place;

/**
 * Counts what tasks will come to before any is made, since {@code each} multiplies whatever a task
 * holds. The jobs of a mission are counted together.
 */
public final class Census {
    // What each costs the heap while a job is read, when the tables of ids are there as well.
    private static final int BYTES_PER_TASK = 450;
    private static final int BYTES_PER_MODE = 150;
    private static final int BYTES_PER_EDGE = 40;
    private static final int BYTES_PER_VALUE = 32;

    /** The most that one edge costs while the inputs of its task are compared. */
    private static final int BYTES_PER_OPEN_EDGE = 100;

    private final String whole;
    private final Heap heap;
    private long tasks;
    private long edges;
    private long values;
    private long characters;

    /**
     * Starts to count.
     *
     * @param whole what the limits are for, such as "the job"
     */
    public Census(String whole, Heap heap) {
        this.whole = whole;
        this.heap = heap;
    }

    /** Refuses a job's tasks if they pass a limit, or else if the heap has no room for them. */
    void admit(List<Fields> written, Scope scope, Place start) throws BadInput {
        NavigableMap<String, Items> itemsById = new TreeMap<>();
        for (Fields task : written) {
            Field id = task.required("id");
            Field each = task.optional("each");
            if (each == null) {
                tasks++;
            } else {
                Items items = new Items(each, scope);
                itemsById.putIfAbsent(Identifiers.task(id), items);
                tasks += items.count();
            }
            Limit.TASKS.require(tasks, whole, (each == null ? id : each).place());
        }
        Widths widths = new Widths(itemsById, scope);
        long bytes = 0;
        long mostInputs = 0;
        for (Fields task : written) {
            Field each = task.optional("each");
            Items items = each == null ? null : new Items(each, scope);
            // Its texts come first, since counting edges may have to fill them in.
            bytes += countBulk(task, items, scope);
            long inputs = countEdges(task, items, widths);
            mostInputs = Math.max(mostInputs, inputs / count(items));
            bytes += inputs * BYTES_PER_EDGE;
        }
        heap.claim(bytes + mostInputs * BYTES_PER_OPEN_EDGE, start);
    }

    private long countEdges(Fields task, @Nullable Items items, Widths widths) throws BadInput {
        long before = edges;
        for (Field entry : task.list("inputs")) {
            edges += widths.edges(InputReader.from(entry), items);
            Limit.EDGES.require(edges, whole, entry.place());
        }
        return edges - before;
    }

    /** Returns the bytes that a task and its like will take, without their edges. */
    private long countBulk(Fields task, @Nullable Items items, Scope scope) throws BadInput {
        Field id = task.required("id");
        String item = items == null ? null : items.longest(id.text());
        int modes = Math.max(1, ModeReader.written(task).size());
        Bulk bulk = new Bulk(task, modes, scope.withItem(item));
        // One task alone first, so that the product cannot overflow.
        Limit.CHARACTERS.require(bulk.characters(), whole, id.place());
        values += bulk.values() * count(items);
        characters += bulk.characters() * count(items);
        Limit.JOB_VALUES.require(values, whole, id.place());
        Limit.CHARACTERS.require(characters, whole, id.place());
        long madeCharacters =
                bulk.madeCharacters()
                        + (item == null ? 0 : id.text().length() + 2L * item.length());
        return count(items)
                * (BYTES_PER_TASK
                        + (long) modes * BYTES_PER_MODE
                        + bulk.values() * BYTES_PER_VALUE
                        + madeCharacters * Character.BYTES);
    }

    private static int count(@Nullable Items items) {
        return items == null ? 1 : items.count();
    }

    /** How many tasks the names in {@code inputs} stand for. An unknown one is refused later. */
    private record Widths(NavigableMap<String, Items> itemsById, Scope scope) {
        /** The edges that one entry of a task's inputs makes, for all of that task's items. */
        long edges(Field from, @Nullable Items items) throws BadInput {
            if (items == null || !from.text().contains("${" + Scope.ITEM + "}")) {
                return (long) count(items) * of(scope.fill(from));
            }
            // As a rule, as in "grab.${item}", how it starts shows that it names single tasks.
            String start = from.text().substring(0, from.text().indexOf('$'));
            String nearest = itemsById.ceilingKey(start);
            if (nearest == null || !nearest.startsWith(start)) {
                return items.count();
            }
            long sum = 0;
            for (int index = 0; index < items.count() && sum <= Limit.EDGES.most(); index++) {
                sum += of(scope.withItem(items.get(index).text()).fill(from));
            }
            return sum;
        }

        private int of(Field from) throws BadInput {
            return count(itemsById.get(from.text()));
        }
    }
}
