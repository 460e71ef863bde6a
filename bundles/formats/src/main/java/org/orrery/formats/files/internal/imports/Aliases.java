package org.orrery.formats.files.internal.imports;

import static java.util.Objects.requireNonNull;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Gives the names in another tool's file distinct ids that Orrery takes, changing as few as it can.
 */
final class Aliases {
    private static final int MAX_CHARACTERS = 45;
    private static final int MOST_NAMED = 3;

    private final Map<String, String> ids = new LinkedHashMap<>();

    /**
     * Finds an id for each name.
     *
     * @param isValid whether a name can stay as it is
     */
    Aliases(Collection<String> names, Predicate<String> isValid) {
        Set<String> taken =
                names.stream().filter(isValid).collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> namesakes = new HashMap<>();
        for (String name : new LinkedHashSet<>(names)) {
            String id = name;
            if (!isValid.test(name)) {
                String plain = plain(name);
                do {
                    int count = namesakes.merge(plain, 1, Integer::sum);
                    id = count == 1 ? plain : plain + "-" + count;
                } while (!taken.add(id));
            }
            ids.put(name, id);
        }
    }

    /** A few of some names, for a remark. */
    static String some(Collection<String> names) {
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED
                        ? " and " + (names.size() - MOST_NAMED) + " more"
                        : "");
    }

    String idOf(String name) {
        return requireNonNull(ids.get(name));
    }

    /** Which names have been changed, if any. */
    Optional<String> remark() {
        List<String> changes =
                ids.entrySet().stream()
                        .filter(each -> !each.getKey().equals(each.getValue()))
                        .map(each -> quote(each.getKey()) + " is " + each.getValue())
                        .toList();
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of("some names cannot be ids, so " + some(changes));
    }

    /** The end of a long name tells more than its start, as with a path. */
    private static String plain(String name) {
        String tail = name.substring(name.lastIndexOf('/') + 1);
        int length = tail.codePointCount(0, tail.length());
        return tail.substring(tail.offsetByCodePoints(0, Math.max(0, length - MAX_CHARACTERS)))
                .replaceAll("[^\\p{L}\\p{N}._:@-]+", "_")
                .replaceFirst("^(?![\\p{L}\\p{N}_])", "_");
    }
}
