package org.orrery.formats.files.internal.syntax;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;

/** The values of a map of a known {@link Keys}. A key with no value counts as absent. */
public record Fields(String noun, Value.Mapping mapping) {
    public Field required(String key) throws BadInput {
        Field field = optionalText(key);
        if (field == null) {
            throw mapping.place().refusal(noun + " needs a value for '" + key + "'");
        }
        return field;
    }

    /** A field that may be text, where {@code null} is a word like any other. */
    public @Nullable Field optionalText(String key) {
        Value.Entry entry = mapping.entries().get(key);
        if (entry == null || (entry.value() instanceof Value.Scalar scalar && scalar.omitted())) {
            return null;
        }
        return new Field("'" + key + "'", entry.value());
    }

    /** A field that cannot be text, where {@code null} means none. */
    public @Nullable Field optional(String key) {
        Field field = optionalText(key);
        return field != null && field.value() instanceof Value.Scalar scalar && scalar.nullLike()
                ? null
                : field;
    }

    /** A value that cannot be text, or {@code fallback} if it is absent. */
    public <T> T read(String key, Reader<T> reader, T fallback) throws BadInput {
        Field field = optional(key);
        return field == null ? fallback : reader.read(field);
    }

    /** A value of any kind, unless it is absent. */
    public <T> Optional<T> find(String key, Reader<T> reader) throws BadInput {
        Field field = optional(key);
        return field == null ? Optional.empty() : Optional.of(reader.read(field));
    }

    /** The one of these keys that is given, if any is. */
    public Optional<String> atMostOneOf(String... keys) throws BadInput {
        List<String> given = Stream.of(keys).filter(key -> optional(key) != null).toList();
        if (given.size() > 1) {
            throw required(given.get(1))
                    .refusal(
                            "%s cannot have both '%s' and '%s'"
                                    .formatted(noun, given.get(0), given.get(1)));
        }
        return given.stream().findFirst();
    }

    /** The one of these keys that is given. */
    public String oneOf(String... keys) throws BadInput {
        return atMostOneOf(keys)
                .orElseThrow(
                        () ->
                                mapping.place()
                                        .refusal(
                                                noun
                                                        + " needs one of '"
                                                        + String.join("', '", keys)
                                                        + "'"));
    }

    /** The entries of a list that is empty if absent. */
    public List<Field> list(String key) throws BadInput {
        Field field = optional(key);
        return field == null ? List.of() : field.list();
    }

    /** The entries of a list that must have some. */
    public List<Field> nonEmptyList(String key) throws BadInput {
        Field field = required(key);
        List<Field> entries = field.list();
        if (entries.isEmpty()) {
            throw field.refusal(field.label() + " is empty");
        }
        return entries;
    }

    /** The entries of a map that is empty if absent. */
    public Iterable<Field.Pair> pairs(String key) throws BadInput {
        Field field = optional(key);
        return field == null ? List.of() : field.pairs();
    }

    /** Makes sense of a field. */
    public interface Reader<T> {
        T read(Field field) throws BadInput;
    }
}
