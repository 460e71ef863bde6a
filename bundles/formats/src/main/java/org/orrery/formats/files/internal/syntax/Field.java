package org.orrery.formats.files.internal.syntax;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;

/**
 * A value together with what it is for, so that it can say what is wrong with it.
 *
 * @param label what messages call it, such as {@code 'seconds'}
 */
public record Field(String label, Value value) {
    /** An entry of a map whose keys the user chooses. */
    public record Pair(Field key, Field value) {}

    public Place place() {
        return value.place();
    }

    public BadInput refusal(String cause) {
        return place().refusal(cause);
    }

    /** An error that says what should have stood here. */
    public BadInput mustBe(String expected) {
        return refusal(label + " must be " + expected + ", but found " + value.describe());
    }

    /** This field as if the user had typed {@code text}. */
    public Field withText(String text) {
        return new Field(label, new Value.Scalar(place(), text, false));
    }

    /** The text as typed. */
    public String text() throws BadInput {
        if (!(value instanceof Value.Scalar scalar)) {
            throw mustBe("text");
        }
        if (scalar.text().indexOf('\0') >= 0) {
            throw refusal(label + " holds a NUL character, which no path or command can");
        }
        return scalar.text();
    }

    /** The choice that the text spells, in upper or lower case. */
    public <T> T oneOf(List<T> choices) throws BadInput {
        List<String> words =
                choices.stream().map(choice -> choice.toString().toLowerCase(Locale.ROOT)).toList();
        int index =
                value instanceof Value.Scalar scalar
                        ? words.indexOf(scalar.text().toLowerCase(Locale.ROOT))
                        : -1;
        if (index < 0) {
            int last = words.size() - 1;
            throw mustBe(String.join(", ", words.subList(0, last)) + " or " + words.get(last));
        }
        return choices.get(index);
    }

    public List<Field> list() throws BadInput {
        if (!(value instanceof Value.Sequence sequence)) {
            throw mustBe("a list, as in [a, b]");
        }
        String itemLabel = "an entry of " + label;
        return sequence.items().stream().map(item -> new Field(itemLabel, item)).toList();
    }

    /**
     * The fields of a map in another tool's file, which may have any keys beside those that are
     * read.
     */
    public Fields fields(String noun) throws BadInput {
        if (!(value instanceof Value.Mapping mapping)) {
            throw mustBe("a map that describes " + noun);
        }
        return new Fields(noun, mapping);
    }

    /** Its text, which must be the id of one of these nodes. */
    public String knownNode(Collection<String> known) throws BadInput {
        String id = text();
        if (!known.contains(id)) {
            throw refusal("unknown node " + quote(id) + Suggestions.hint(id, known));
        }
        return id;
    }

    /** They are made one at a time, since each has a label of its own. */
    public Iterable<Pair> pairs() throws BadInput {
        if (!(value instanceof Value.Mapping mapping)) {
            throw mustBe("a map, as in {name: value}");
        }
        return () -> mapping.entries().values().stream().map(this::pair).iterator();
    }

    private Pair pair(Value.Entry entry) {
        return new Pair(
                new Field("a key of " + label, entry.key()),
                new Field(quote(entry.key().text()) + " in " + label, entry.value()));
    }
}
