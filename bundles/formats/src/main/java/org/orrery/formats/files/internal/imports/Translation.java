package org.orrery.formats.files.internal.imports;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Value;

/**
 * Another tool's file as the tree of one of Orrery's own. Each value keeps the place that it came
 * from, so the usual readers check it and name the user's own lines.
 */
public record Translation(Value.Mapping root, Origin origin) {
    /** The translation of a tree, if it is in a format that Orrery imports. */
    public static Optional<Translation> of(Value root, String baseName) throws BadInput {
        if (!(root instanceof Value.Mapping map)) {
            return Optional.empty();
        }
        Fields file = new Fields("the file", map);
        if (NetJson.isOne(file)) {
            return Optional.of(NetJson.translate(file));
        }
        if (file.optional("tasks") != null || file.optional("buffers") != null) {
            return Optional.empty();
        }
        if (file.optional("workflow") != null) {
            return Optional.of(WfFormat.translate(file, baseName));
        }
        Field application = file.optional("application");
        if (application != null && application.value() instanceof Value.Mapping) {
            return Optional.of(Jupiter.translateAppConfig(file, baseName));
        }
        return Optional.empty();
    }

    /** A map of the keys that have a value, in the order given. */
    static Value.Mapping map(Place place, Pair... pairs) throws BadInput {
        Value.Mapping map = new Value.Mapping(place);
        for (Pair pair : pairs) {
            if (pair.value() != null) {
                map.add(text(place, pair.key()), pair.value());
            }
        }
        return map;
    }

    static Pair pair(String key, @Nullable Value value) {
        return new Pair(key, value);
    }

    /** A value that stands for itself, even if it looks like a parameter's. */
    static Value.Scalar text(Place place, Object text) {
        return new Value.Scalar(place, text.toString().replace("${", "$${"), false);
    }

    /** Null if there is nothing to list. */
    static @Nullable Value list(Place place, List<Value> items) {
        return items.isEmpty() ? null : new Value.Sequence(place, items);
    }

    record Pair(String key, @Nullable Value value) {}
}
