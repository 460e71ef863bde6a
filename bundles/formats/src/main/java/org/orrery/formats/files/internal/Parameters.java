package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Place;

/**
 * The parameters of a job or a mission: the defaults in its file, and what {@code --set} puts in
 * their place.
 */
public final class Parameters {
    private final Map<String, String> defaults = new LinkedHashMap<>();
    private final Map<String, String> overrides;
    private final String noun;

    /** For those that a job has from its mission, the folder of the mission's file. */
    private final Map<String, Path> folders = new HashMap<>();

    public Parameters(Fields job, Map<String, String> overrides) throws BadInput {
        this.overrides = new HashMap<>(overrides);
        this.noun = job.noun().substring("a ".length());
        for (Field.Pair param : job.pairs("params")) {
            String name = Identifiers.variable(param.key());
            if (name.equals(Scope.ITEM)) {
                throw param.key().refusal("'item' is reserved for the items of 'each'");
            }
            defaults.put(name, param.value().text());
        }
        Field declared = job.optional("params");
        Place place = declared == null ? job.mapping().place() : declared.place();
        for (Map.Entry<String, String> override : overrides.entrySet()) {
            String name = override.getKey();
            if (!declares(name)) {
                throw place.refusal(
                        "--set names "
                                + quote(name)
                                + ", which is not in 'params'"
                                + alternatives(name));
            }
            if (override.getValue().indexOf('\0') >= 0) {
                throw place.refusal("--set gives " + quote(name) + " a NUL character");
            }
        }
    }

    /**
     * Those of a job of this mission, which sees the mission's beside its own, and in their place
     * where both have one.
     */
    public Parameters passedTo(Fields job, Path missionFolder) throws BadInput {
        Parameters passed = new Parameters(job, Map.of());
        passed.defaults.putAll(defaults);
        passed.overrides.putAll(overrides);
        defaults.keySet().forEach(name -> passed.folders.put(name, missionFolder));
        return passed;
    }

    /** The folder that a relative path in a parameter starts from. */
    public Path folderOf(String name, Path jobFolder) {
        return folders.getOrDefault(name, jobFolder);
    }

    public boolean declares(String name) {
        return defaults.containsKey(name);
    }

    public boolean isOverridden(String name) {
        return overrides.containsKey(name);
    }

    public String defaultOf(String name) {
        return Objects.requireNonNull(defaults.get(name), name);
    }

    public String valueOf(String name) {
        return overrides.getOrDefault(name, defaultOf(name));
    }

    /** Every parameter's value, in a new map. */
    public Map<String, String> values() {
        Map<String, String> values = new HashMap<>(defaults);
        values.putAll(overrides);
        return values;
    }

    private String alternatives(String name) {
        if (defaults.isEmpty()) {
            return "; this " + noun + " has none";
        }
        String hint = Suggestions.hint(name, defaults.keySet());
        return hint.isEmpty()
                ? "; this " + noun + " has " + String.join(", ", defaults.keySet())
                : hint;
    }
}
