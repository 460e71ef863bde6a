package org.orrery.formats.files.internal.job;

import java.util.Set;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Value;

/** Measures what one task comes to when it is read, without making any of it. */
final class Bulk {
    /** The keys that no mode takes from its task. The others are read once for each mode. */
    private static final Set<String> READ_ONCE = Set.of("id", "inputs", "env", "nodes", "modes");

    private final Scope scope;
    private long values;
    private long characters;
    private long madeCharacters;

    /**
     * Measures a task.
     *
     * @param scope with the longest of its items
     */
    Bulk(Fields task, int modes, Scope scope) throws BadInput {
        this.scope = scope;
        for (Value.Entry entry : task.mapping().entries().values()) {
            String key = entry.key().text();
            if (!key.equals("each") && !Keys.isUsersOwn(key)) {
                add(key, entry.value(), READ_ONCE.contains(key) ? 1 : modes, 1);
            }
        }
    }

    long values() {
        return values;
    }

    long characters() {
        return characters;
    }

    /** Those of texts with references. All other texts are shared with the document. */
    long madeCharacters() {
        return madeCharacters;
    }

    private void add(String key, Value value, int times, int depth) throws BadInput {
        // Aliases can nest deeper than anything that is written.
        Value.requireShallow(depth, value.place());
        values += times;
        if (value instanceof Value.Scalar scalar) {
            // A command line is left to the shell.
            boolean isMade = !key.equals("run") && Scope.hasReferences(scalar.text());
            long length = isMade ? scope.filledLength(scalar.text()) : scalar.text().length();
            characters += times * length;
            madeCharacters += isMade ? times * length : 0;
        } else if (value instanceof Value.Sequence list) {
            for (Value item : list.items()) {
                add("", item, times, depth + 1);
            }
        } else if (value instanceof Value.Mapping map) {
            for (Value.Entry entry : map.entries().values()) {
                String name = entry.key().text();
                characters += (long) times * name.length();
                // In 'env', 'run' is a variable like any other.
                add(key.equals("env") ? "" : name, entry.value(), times, depth + 1);
            }
        }
    }
}
