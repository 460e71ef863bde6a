package org.orrery.web.internal;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.formats.wire.JobCodec;
import org.orrery.protocol.mission.Serial;

/**
 * Writes the schemas of records as {@code Json} sends them, with all the records that they hold.
 */
final class BodySchemas {
    private static final Map<String, String> RENAMED =
            Map.of(
                    "JobCodec.Document",
                    "JobDefinition",
                    "JobCodec.Lines",
                    "PackedJob",
                    "ProfileFile.Contents",
                    "Profiles",
                    "ProfileFile.Entry",
                    "Profile");

    private static final Map<Class<?>, String> PLAIN =
            Map.ofEntries(
                    Map.entry(String.class, "string"),
                    Map.entry(Digest.class, "string"),
                    Map.entry(Serial.class, "string"),
                    Map.entry(boolean.class, "boolean"),
                    Map.entry(Boolean.class, "boolean"),
                    Map.entry(int.class, "integer"),
                    Map.entry(Integer.class, "integer"),
                    Map.entry(long.class, "integer"),
                    Map.entry(Long.class, "integer"),
                    Map.entry(double.class, "number"),
                    Map.entry(Double.class, "number"));

    private final Map<String, String> byName = new TreeMap<>();

    String yaml() {
        return String.join("", byName.values());
    }

    /** Returns its name. */
    String add(Class<?> type) {
        if (type.getSimpleName().equals("Packed")) {
            // It is written as its lines.
            return add(
                    Stream.of(JobCodec.class.getDeclaredClasses())
                            .filter(each -> each.getSimpleName().equals("Lines"))
                            .findAny()
                            .orElseThrow());
        }
        String nested =
                type.getCanonicalName()
                        .substring(type.getPackageName().length() + 1)
                        .replace("ApiBodies.", "");
        String name = RENAMED.getOrDefault(nested, nested);
        if (byName.putIfAbsent(name, "") == null) {
            List<RecordComponent> fields = List.of(type.getRecordComponents());
            String required =
                    fields.stream()
                            .filter(field -> !isNullable(field.getAnnotatedType()))
                            .map(RecordComponent::getName)
                            .collect(Collectors.joining(", "));
            StringBuilder text =
                    new StringBuilder(
                            "    %s:\n      type: object\n      required: [%s]\n      properties:\n"
                                    .formatted(name, required));
            fields.forEach(
                    field ->
                            text.append(
                                    "        %s: %s\n"
                                            .formatted(
                                                    field.getName(),
                                                    of(field.getAnnotatedType()))));
            byName.put(name, text.toString());
        }
        return name;
    }

    private String of(AnnotatedType type) {
        String schema = present(type);
        if (!isNullable(type)) {
            return schema;
        }
        return PLAIN.containsKey(type.getType())
                ? "{type: [%s, \"null\"]}".formatted(PLAIN.get(type.getType()))
                : "{anyOf: [%s, {type: \"null\"}]}".formatted(schema);
    }

    private String present(AnnotatedType type) {
        if (type instanceof AnnotatedParameterizedType container) {
            AnnotatedType[] parts = container.getAnnotatedActualTypeArguments();
            return parts.length == 1
                    ? "{type: array, items: %s}".formatted(of(parts[0]))
                    : "{type: object, additionalProperties: %s}".formatted(of(parts[1]));
        }
        Class<?> plain = (Class<?>) type.getType();
        if (plain.isEnum()) {
            return "{type: string, enum: %s}"
                    .formatted(Arrays.toString(plain.getEnumConstants()).toLowerCase(Locale.ROOT));
        }
        return PLAIN.containsKey(plain)
                ? "{type: %s}".formatted(PLAIN.get(plain))
                : "{$ref: \"#/components/schemas/%s\"}".formatted(add(plain));
    }

    private static boolean isNullable(AnnotatedType type) {
        return type.isAnnotationPresent(Nullable.class);
    }
}
