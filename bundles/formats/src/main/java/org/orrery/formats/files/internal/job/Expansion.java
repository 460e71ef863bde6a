package org.orrery.formats.files.internal.job;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Place;

/** A job's tasks once {@code each} is expanded, and the ids by which inputs may name them. */
final class Expansion {

    /** One task to be: what was written, and the item that it stands for. */
    record Instance(String id, @Nullable String item, Fields written) {}

    private final List<Instance> instances = new ArrayList<>();
    private final Map<String, Place> places = new HashMap<>();
    private final Map<String, List<String>> idsByEachTask = new HashMap<>();

    Expansion(List<Fields> tasks, Scope scope) throws BadInput {
        for (Fields task : tasks) {
            Field id = task.required("id");
            claim(Identifiers.task(id), id.place());
            Field each = task.optional("each");
            if (each == null) {

                instances.add(new Instance(id.text(), null, task));
            } else {
                expand(task, id, new Items(each, scope));
            }
        }
    }

    /** In the file's order. */
    List<Instance> instances() {
        return instances;
    }

    /** Where each id was written. */
    Map<String, Place> places() {
        return places;
    }

    /**
     * The ids of the tasks that {@code reference} names: one, or all the items of an {@code each}.
     */
    List<String> resolve(Field reference) throws BadInput {
        String id = reference.text();
        if (!places.containsKey(id)) {
            throw reference.refusal(
                    "unknown input "
                            + quote(id)
                            + ": no task has this id"
                            + Suggestions.hint(id, places.keySet()));
        }
        return idsByEachTask.getOrDefault(id, List.of(id));
    }

    private void expand(Fields task, Field bareId, Items items) throws BadInput {
        List<String> ids = new ArrayList<>();
        Map<String, Place> seen = new HashMap<>();
        for (int index = 0; index < items.count(); index++) {
            Field item = items.get(index);
            if (item.text().isEmpty()) {
                throw item.refusal("an item of 'each' is empty");
            }
            Place first = seen.putIfAbsent(item.text(), item.place());
            if (first != null) {
                throw item.place().duplicate("item " + quote(item.text()), first);
            }
            String id = Items.id(bareId.text(), item);
            claim(id, bareId.place());
            ids.add(id);
            instances.add(new Instance(id, item.text(), task));
        }
        idsByEachTask.put(bareId.text(), ids);
    }

    private void claim(String id, Place place) throws BadInput {
        Place first = places.putIfAbsent(id, place);
        if (first != null) {
            throw place.duplicate("task id " + quote(id), first);
        }
    }
}
