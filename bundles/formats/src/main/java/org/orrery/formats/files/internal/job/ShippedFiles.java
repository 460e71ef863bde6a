package org.orrery.formats.files.internal.job;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.InnerPaths;
import org.orrery.formats.files.internal.Parameters;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Place;

/**
 * Finds what the tasks' {@code files} name on the submitter's disk, and what tasks will call it.
 */
final class ShippedFiles {
    private static final Set<String> RESERVED = Set.of("in", "out");

    /** What a parameter names may lie, and lead, anywhere. */
    private static final Path ANYWHERE = Path.of("/");

    private record Source(Path realPath, Place firstNamed) {}

    private final Path jobFolder;
    private final boolean isConfined;
    private final Parameters parameters;
    private final Shippable shippable;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Map<String, String> baseNamesByParameter = new HashMap<>();

    ShippedFiles(Document job, Parameters parameters) {
        this.jobFolder = job.folder();
        this.isConfined = job.isConfined();
        this.shippable = new Shippable(job.heap());
        this.parameters = parameters;
    }

    /**
     * Ships the files that parameters name, and returns all parameters as tasks see them. This
     * comes before any other substitution, since it changes those parameters for the whole job.
     */
    Map<String, String> shipParameters(List<Fields> tasks) throws BadInput {
        for (Fields task : tasks) {
            for (Field entry : entriesOf(task)) {
                Optional<String> parameter = parameterOf(entry);
                if (parameter.isPresent() && !baseNamesByParameter.containsKey(parameter.get())) {
                    baseNamesByParameter.put(
                            parameter.get(), shipParameter(parameter.get(), entry));
                }
            }
        }
        Map<String, String> seenByTasks = parameters.values();
        seenByTasks.putAll(baseNamesByParameter);
        return seenByTasks;
    }

    /**
     * Ships one task's files, and returns their paths in its folder, of which none lies in another.
     */
    List<String> ship(List<Field> entries, Scope scope) throws BadInput {
        Map<String, Field> named = new LinkedHashMap<>();
        for (Field entry : entries) {
            Field filled = scope.fill(entry);
            String name = parameterOf(entry).isPresent() ? filled.text() : shipLiteral(filled);
            if (!name.isEmpty()) {
                named.putIfAbsent(name, entry);
            }
        }
        List<String> outermost = new ArrayList<>();
        for (Map.Entry<String, Field> file : named.entrySet()) {
            Optional<String> folder = InnerPaths.enclosing(file.getKey(), named.keySet());
            if (folder.isPresent()) {
                // What has a slash in its name lies beside the job file, so its folder must too.
                register(folder.get(), jobFolder.resolve(folder.get()), jobFolder, file.getValue());
            } else {
                outermost.add(file.getKey());
            }
        }
        return outermost;
    }

    /** Ships a mode's bitstream, and returns its path in the task's folder. */
    String shipBitstream(Field entry, Scope scope) throws BadInput {
        List<String> shipped = ship(List.of(entry), scope);
        if (shipped.isEmpty()) {
            throw entry.refusal("'bitstream' is empty; give it a file with --set");
        }
        String name = shipped.get(0);
        if (Files.isDirectory(Objects.requireNonNull(sources.get(name)).realPath())) {
            throw entry.refusal("'bitstream' must be a file, but " + quote(name) + " is a folder");
        }
        return name;
    }

    /** The real path of everything that {@code tasks} hold in their folders. */
    Map<String, Path> sourcesOf(List<Task> tasks) {
        Map<String, Path> used = new LinkedHashMap<>();
        tasks.stream()
                .flatMap(task -> task.modes().stream())
                .flatMap(mode -> mode.files().stream())
                .forEach(
                        name ->
                                used.put(
                                        name,
                                        Objects.requireNonNull(sources.get(name)).realPath()));
        return Collections.unmodifiableMap(used);
    }

    private static List<Field> entriesOf(Fields task) throws BadInput {
        List<Field> entries = new ArrayList<>(task.list("files"));
        for (Fields mode : ModeReader.written(task)) {
            entries.addAll(mode.list("files"));
            Optional.ofNullable(mode.optionalText("bitstream")).ifPresent(entries::add);
        }
        return entries;
    }

    private Optional<String> parameterOf(Field entry) throws BadInput {
        return Scope.soleReference(entry.text()).filter(parameters::declares);
    }

    /** Returns the file's base name, or nothing if the file is optional and was not given. */
    private String shipParameter(String parameter, Field entry) throws BadInput {
        String value = parameters.valueOf(parameter);
        if (value.isEmpty() && parameters.defaultOf(parameter).isEmpty()) {
            return "";
        }
        boolean overridden = parameters.isOverridden(parameter);
        Field given =
                new Field((overridden ? "--set " : "parameter ") + parameter, entry.value())
                        .withText(value);
        Path path = InnerPaths.anyPath(given);
        if (isConfined && InnerPaths.normalise(given).isEmpty()) {
            throw given.mustBe("the relative path of a file that is sent with the job");
        }
        Path beside = parameters.folderOf(parameter, jobFolder).resolve(path);
        // A file that may exist but is out of reach must not give way to its namesake.
        boolean inWorkingFolder =
                overridden && !isConfined && !(Files.notExists(path) && Files.exists(beside));
        Path source = inWorkingFolder ? path.toAbsolutePath() : beside;
        Path baseName = source.normalize().getFileName();
        if (value.isEmpty() || baseName == null) {
            throw given.mustBe("the path of a file or folder");
        }
        register(baseName.toString(), source, ANYWHERE, given);
        return baseName.toString();
    }

    private String shipLiteral(Field entry) throws BadInput {
        Optional<String> name = InnerPaths.normalise(entry);
        if (name.isEmpty()) {
            throw entry.refusal(
                    quote(entry.text())
                            + " is not a relative path to something inside the job file's folder;"
                            + " to ship another path, name it in a parameter");
        }
        register(
                name.get(),
                jobFolder.resolve(name.get()),
                jobFolder,
                new Field(entry.label().replace("an entry of ", ""), entry.value()));
        return name.get();
    }

    private void register(String name, Path source, Path boundary, Field entry) throws BadInput {
        String top = Path.of(name).getName(0).toString();
        if (RESERVED.contains(top)) {
            throw entry.refusal(
                    quote(name) + " collides with the task's own folder '" + top + "'; rename it");
        }
        Path realPath = shippable.realPath(source, boundary, entry);
        Source first = sources.putIfAbsent(name, new Source(realPath, entry.place()));
        if (first != null && !first.realPath().equals(realPath)) {
            throw entry.refusal(
                    "%s and %s (line %d) would both be %s in a task's folder; rename one"
                            .formatted(
                                    quote(realPath.toString()),
                                    quote(first.realPath().toString()),
                                    first.firstNamed().line(),
                                    quote(name)));
        }
    }
}
