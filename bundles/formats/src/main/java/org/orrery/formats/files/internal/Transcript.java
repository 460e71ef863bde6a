package org.orrery.formats.files.internal;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.orrery.formats.files.Units;
import org.orrery.formats.files.internal.syntax.Value;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a translated document out. */
public final class Transcript {
    private static final Set<String> NUMBERS = Set.of("seconds", "bytes", "bytesPerSecond");

    private Transcript() {}

    /** As plain maps, lists, texts and numbers. */
    public static Object tree(Document document) {
        return plain("", document.root().value());
    }

    /** Such a tree as YAML, with each innermost list or map on one line. */
    public static String yaml(Object tree) {
        DumpSettings settings =
                DumpSettings.builder()
                        .setSchema(new CoreSchema())
                        .setDefaultFlowStyle(FlowStyle.AUTO)
                        .setIndicatorIndent(2)
                        .setIndentWithIndicator(true)
                        .setWidth(Integer.MAX_VALUE)
                        .build();
        return new Dump(settings).dumpToString(tree);
    }

    private static Object plain(String key, Value value) {
        if (value instanceof Value.Mapping mapping) {
            Map<String, Object> entries = new LinkedHashMap<>();
            mapping.entries()
                    .forEach((name, entry) -> entries.put(name, plain(name, entry.value())));
            return entries;
        }
        if (value instanceof Value.Sequence sequence) {
            return sequence.items().stream().map(item -> plain(key, item)).toList();
        }
        String text = ((Value.Scalar) value).text();
        if (key.equals("keep")) {
            return Boolean.valueOf(text);
        }
        return Units.plain(text)
                .filter(any -> NUMBERS.contains(key))
                .map(Transcript::number)
                .orElse(text);
    }

    private static Object number(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0
                ? (Object) number.longValue()
                : (Object) number.doubleValue();
    }
}
