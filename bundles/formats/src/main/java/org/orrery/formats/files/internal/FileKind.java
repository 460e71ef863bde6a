package org.orrery.formats.files.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.syntax.Value;

/** The kinds of file that users write, told apart by their top-level keys. */
public enum FileKind {
    JOB,
    MISSION,
    NETWORK,
    PROFILES;

    /** The kind of a document, if any of its keys gives it away, even misspelt. */
    public static Optional<FileKind> of(Document document) {
        if (!(document.root().value() instanceof Value.Mapping root)) {
            return Optional.empty();
        }
        Set<String> keys = root.entries().keySet();
        return first(keys::contains).or(() -> first(key -> !Suggestions.hint(key, keys).isEmpty()));
    }

    /** Refuses a document that is plainly of another kind. */
    public void require(Document document) throws BadInput {
        FileKind found = of(document).orElse(this);

        if (found != this) {
            throw document.start()
                    .refusal(
                            "expected a "
                                    + word()
                                    + " file, but this looks like a "
                                    + found.word()
                                    + " file");
        }
    }

    private static Optional<FileKind> first(Predicate<String> present) {
        return Arrays.stream(values())
                .filter(kind -> kind.telltaleKeys().stream().anyMatch(present))
                .findFirst();
    }

    private List<String> telltaleKeys() {
        return switch (this) {
            case JOB -> List.of("tasks");
            case MISSION -> List.of("applications", "buffers");
            case NETWORK -> List.of("nodes", "links");
            case PROFILES -> List.of("profiles");
        };
    }

    /** What messages call a file of this kind. */
    public String word() {
        return this == PROFILES ? "profile" : name().toLowerCase(Locale.ROOT);
    }
}
