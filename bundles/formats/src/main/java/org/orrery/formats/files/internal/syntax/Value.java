package org.orrery.formats.files.internal.syntax;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.orrery.formats.files.BadInput;

/**
 * A part of a YAML or JSON document. Scalars are kept as typed, since only the key that they stand
 * under tells whether {@code 010} is a number or a name.
 */
public sealed interface Value {
    /** How deep a document may nest. A valid one needs five levels. */
    int MAX_DEPTH = 50;

    Place place();

    /** What the user wrote, in words for an error message. */
    String describe();

    static void requireShallow(int depth, Place place) throws BadInput {
        if (depth > MAX_DEPTH) {
            throw place.refusal("lists and maps are nested more than " + MAX_DEPTH + " deep");
        }
    }

    /**
     * Text, a number or a boolean.
     *
     * @param nullLike whether it means "none" where no text is expected: nothing at all, or an
     *     unquoted {@code null} or {@code ~}
     */
    record Scalar(Place place, String text, boolean nullLike) implements Value {
        /** Whether it means "none" even where text is expected. */
        boolean omitted() {
            return nullLike && text.isEmpty();
        }

        @Override
        public String describe() {
            return omitted() ? "nothing" : quote(text);
        }
    }

    /** A list. */
    record Sequence(Place place, List<Value> items) implements Value {
        @Override
        public String describe() {
            return "a list";
        }
    }

    /** Entries by the text of their keys, in the file's order. */
    record Mapping(Place place, Map<String, Entry> entries) implements Value {
        public Mapping(Place place) {
            this(place, new LinkedHashMap<>());
        }

        public void add(Scalar key, Value value) throws BadInput {
            Entry first = entries.putIfAbsent(key.text(), new Entry(key, value));
            if (first != null) {
                throw key.place().duplicate("key " + quote(key.text()), first.key().place());
            }
        }

        @Override
        public String describe() {
            return "a map";
        }
    }

    /** A key of a map, and what stands under it. */
    record Entry(Scalar key, Value value) {}
}
