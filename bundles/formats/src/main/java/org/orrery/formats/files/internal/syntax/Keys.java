package org.orrery.formats.files.internal.syntax;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.List;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;

/**
 * The keys that one kind of map may have.
 *
 * @param noun what messages call such a map, such as "a task"
 */
public record Keys(String noun, List<String> keys) {
    /** Keys that start so are ignored, which gives YAML anchors somewhere to live. */
    private static final String USERS_OWN = "x-";

    /** Tells an editor how to complete a JSON file. */
    private static final String SCHEMA = "$schema";

    /** The fields of a map that has no other keys than this shape's. */
    public Fields read(Field field) throws BadInput {
        if (!(field.value() instanceof Value.Mapping mapping)) {
            throw field.mustBe("a map that describes " + noun);
        }
        for (Value.Entry entry : mapping.entries().values()) {
            String key = entry.key().text();
            if (!keys.contains(key) && !isUsersOwn(key)) {
                throw entry.key().place().refusal(whyNot(key));
            }
        }
        return new Fields(noun, mapping);
    }

    public static boolean isUsersOwn(String key) {
        return key.startsWith(USERS_OWN) || key.equals(SCHEMA);
    }

    private String whyNot(String key) {

        String hint = Suggestions.hint(key, keys);
        return "unknown key "
                + quote(key)
                + " in "
                + noun
                + (hint.isEmpty() ? "; the keys are " + String.join(", ", keys) : hint);
    }
}
