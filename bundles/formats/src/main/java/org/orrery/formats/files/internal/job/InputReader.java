package org.orrery.formats.files.internal.job;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Input;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.InnerPaths;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Value;

/** Reads the {@code inputs} of one job's tasks. */
final class InputReader {

    private static final Keys INPUT =
            new Keys("an input", List.of("from", "file", "bytes", "wait"));

    /** One entry of {@code inputs}, which stands for an edge from each of {@code predecessors}. */
    private record Written(
            List<String> predecessors,
            @Nullable String file,
            long bytes,
            @Nullable Double waitSeconds) {}

    private final Expansion expansion;

    InputReader(Expansion expansion) {
        this.expansion = expansion;
    }

    /** What an entry of {@code inputs} reads from, with its references still in it. */
    static Field from(Field entry) throws BadInput {
        return entry.value() instanceof Value.Scalar ? entry : INPUT.read(entry).required("from");
    }

    /** One task's inputs, of which no two cover the same file. */
    List<Input> read(List<Field> entries, Scope scope) throws BadInput {
        Map<String, Input> byPath = new LinkedHashMap<>();
        Map<String, Field> parts = new LinkedHashMap<>();
        for (int place = 0; place < entries.size(); place++) {
            Field entry = entries.get(place);
            Written written = parse(entry, scope);
            Input.Patience patience =
                    written.waitSeconds() == null
                            ? null
                            : new Input.Patience(written.waitSeconds(), place);
            for (String from : written.predecessors()) {
                Input input = new Input(from, written.file(), written.bytes(), patience);
                String path = input.file() == null ? from : from + "/" + input.file();
                Input first = byPath.putIfAbsent(path, input);
                if (first != null) {
                    requireAlike(first, input, entry, path);
                }
                if (input.file() != null) {
                    parts.putIfAbsent(path, entry);
                }
            }
        }
        for (Map.Entry<String, Field> part : parts.entrySet()) {
            Optional<String> whole = InnerPaths.enclosing(part.getKey(), byPath.keySet());
            if (whole.isPresent()) {
                throw part.getValue()
                        .refusal(
                                quote(part.getKey())
                                        + " is already part of the input "
                                        + quote(whole.get()));
            }
        }
        return List.copyOf(byPath.values());
    }

    private static void requireAlike(Input first, Input second, Field entry, String path)
            throws BadInput {
        if (first.bytes() != second.bytes()) {
            throw entry.refusal(quote(path) + " is an input twice, with different 'bytes'");
        }
        if (!Optional.ofNullable(first.patience())
                .map(Input.Patience::seconds)
                .equals(Optional.ofNullable(second.patience()).map(Input.Patience::seconds))) {
            throw entry.refusal(quote(path) + " is an input twice, with different 'wait'");
        }
    }

    private Written parse(Field entry, Scope scope) throws BadInput {
        if (entry.value() instanceof Value.Scalar) {
            return new Written(expansion.resolve(scope.fill(entry)), null, 0, null);
        }
        Fields input = INPUT.read(entry);
        Field file = input.optionalText("file");
        Field bytes = input.optional("bytes");
        Field wait = input.optional("wait");
        return new Written(
                expansion.resolve(scope.fill(input.required("from"))),
                file == null ? null : pathInOutput(scope.fill(file)),
                bytes == null ? 0 : Numbers.bytes(scope.fill(bytes)),
                wait == null ? null : Numbers.seconds(scope.fill(wait)));
    }

    private static String pathInOutput(Field file) throws BadInput {
        return InnerPaths.normalise(file)
                .orElseThrow(() -> file.mustBe("a relative path inside the predecessor's output"));
    }
}
