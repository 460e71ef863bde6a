package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Value;

/**
 * The values that {@code ${name}} stands for. {@code $${name}} is the text {@code ${name}}, and a
 * value that has been put in is not searched again.
 *
 * @param item the task's item of {@code each}, or null
 */
public record Scope(Map<String, String> params, @Nullable String item) {
    public static final String ITEM = "item";

    private static final Pattern REFERENCE = Pattern.compile("(\\$?)\\$\\{([^${}]*)}");

    /** The name in {@code text}, if that is one reference and nothing else. */
    public static Optional<String> soleReference(String text) {
        Matcher reference = REFERENCE.matcher(text);
        return reference.matches() && !isEscaped(reference)
                ? Optional.of(reference.group(2))
                : Optional.empty();
    }

    /** Whether filling could change {@code text}. */
    public static boolean hasReferences(String text) {
        return text.contains("${");
    }

    public Scope withItem(@Nullable String newItem) {
        return new Scope(params, newItem);
    }

    /** The field with its references replaced. An unknown name is refused. */
    public Field fill(Field field) throws BadInput {
        if (!(field.value() instanceof Value.Scalar scalar) || !hasReferences(scalar.text())) {
            return field;
        }
        Matcher reference = REFERENCE.matcher(scalar.text());
        while (reference.find()) {
            if (!isEscaped(reference) && lookUp(reference.group(2)) == null) {
                throw field.refusal(whyUnknown(reference.group(2)));
            }
        }
        requireShort(field);
        return field.withText(fillKnown(scalar.text()));
    }

    /** Refuses a text that would be too long once its references are replaced. */
    public void requireShort(Field field) throws BadInput {
        Limit.TEXT.require(
                filledLength(field.text()), "one text, with its ${...} replaced,", field.place());
    }

    /** The length of what {@link #fillKnown} would make. */
    public long filledLength(String text) {
        long length = text.length();
        if (hasReferences(text)) {
            Matcher reference = REFERENCE.matcher(text);
            while (reference.find()) {
                length += replacement(reference).length() - (reference.end() - reference.start());
            }
        }
        return length;
    }

    /** A reader of fields whose references are replaced first. */
    public <T> Fields.Reader<T> filling(Fields.Reader<T> reader) {
        return field -> reader.read(fill(field));
    }

    /** The text with its references replaced. One to an unknown name stays as typed. */
    public String fillKnown(String text) {
        if (!hasReferences(text)) {
            return text;
        }
        return REFERENCE
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(replacement(match)));
    }

    private String replacement(MatchResult reference) {
        if (isEscaped(reference)) {
            return reference.group().substring(1);
        }
        return Objects.requireNonNullElse(lookUp(reference.group(2)), reference.group());
    }

    private static boolean isEscaped(MatchResult reference) {
        return !reference.group(1).isEmpty();
    }

    private @Nullable String lookUp(String name) {
        return name.equals(ITEM) ? item : params.get(name);
    }

    private String whyUnknown(String name) {
        if (name.equals(ITEM)) {
            return "${item} has a value only in the other keys of a task with 'each'";
        }
        List<String> known = new ArrayList<>(params.keySet());
        if (item != null) {
            known.add(ITEM);
        }
        String hint = Suggestions.hint(name, known);
        return "unknown parameter "
                + quote(name)
                + (hint.isEmpty()
                        ? "; declare it in 'params', or write $${...} to keep the text ${...}"
                        : hint);
    }
}
