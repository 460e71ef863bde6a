package org.orrery.formats.files.internal.imports;

import static org.orrery.formats.files.internal.imports.Translation.list;
import static org.orrery.formats.files.internal.imports.Translation.map;
import static org.orrery.formats.files.internal.imports.Translation.pair;
import static org.orrery.formats.files.internal.imports.Translation.text;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Value;

/** Translates WfCommons' records of workflow runs, in the schema's versions 1.0 to 1.5. */
final class WfFormat {
    private static final Pattern VERSION = Pattern.compile("1(\\.\\d+)*");

    private final Map<String, Step> steps = new LinkedHashMap<>();

    /** By what other tasks call them: their ids from 1.5 on, and before that their names. */
    private final Map<String, List<Step>> namesakes = new HashMap<>();

    private final Set<String> unsized = new LinkedHashSet<>();

    private WfFormat() {}

    static Translation translate(Fields file, String baseName) throws BadInput {
        Field version = file.optional("schemaVersion");
        if (version != null && !VERSION.matcher(version.text()).matches()) {
            throw version.refusal(
                    "this is WfFormat " + quote(version.text()) + ", and Orrery reads 1.0 to 1.5");
        }
        // Files do not always have the layout of the version that they state.
        Fields workflow = file.required("workflow").fields("the workflow");
        WfFormat reader = new WfFormat();
        if (workflow.oneOf("specification", "tasks", "jobs").equals("specification")) {
            reader.readSplit(workflow);
        } else {
            reader.readJoined(workflow.nonEmptyList(workflow.oneOf("tasks", "jobs")));
        }
        reader.link();
        Field name = file.optional("name");
        Place place = workflow.mapping().place();
        return reader.job(
                name == null || name.text().isBlank()
                        ? text(place, baseName)
                        : text(name.place(), name.text()),
                version == null ? "WfFormat" : "WfFormat " + version.text(),
                place);
    }

    /**
     * Up to 1.4, each task has its own time and files. Nextflow gives all the tasks of a process
     * one name.
     */
    private void readJoined(List<Field> entries) throws BadInput {
        List<Fields> tasks = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (Field entry : entries) {
            Fields task = entry.fields("a task");
            tasks.add(task);
            uses.merge(task.required("name").text(), 1, Integer::sum);
        }
        for (Fields task : tasks) {
            Field name = task.required("name");
            Field id = task.optional("id");
            Step step =
                    declare(
                            task,
                            name,
                            id == null || uses.getOrDefault(name.text(), 0) == 1
                                    ? name.text()
                                    : name.text() + "_" + id.text());
            step.runtime = runtime(task);
            for (Field each : task.list("files")) {
                Fields file = each.fields("a file");
                String path = file.read("path", Field::text, "") + file.required("name").text();
                if (file.required("link").oneOf(List.of("input", "output")).equals("input")) {
                    step.inputs.add(path);
                } else {
                    output(step, path, size(file));
                }
            }
        }
    }

    private void readSplit(Fields workflow) throws BadInput {
        Fields specification = workflow.required("specification").fields("the specification");
        Map<String, Long> sizes = new HashMap<>();
        for (Field each : specification.list("files")) {
            Fields file = each.fields("a file");
            String id = file.required("id").text();
            size(file).ifPresent(bytes -> sizes.put(id, bytes));
        }
        for (Field entry : specification.nonEmptyList("tasks")) {
            Fields task = entry.fields("a task");
            Step step = declare(task, task.required("id"), task.required("id").text());
            for (Field file : task.list("inputFiles")) {
                step.inputs.add(file.text());
            }
            for (Field file : task.list("outputFiles")) {
                output(step, file.text(), Optional.ofNullable(sizes.get(file.text())));
            }
        }
        Field execution = workflow.optional("execution");
        for (Field entry :
                execution == null
                        ? List.<Field>of()
                        : execution.fields("the execution").list("tasks")) {
            Fields run = entry.fields("a task's run");
            known(run.required("id")).get(0).runtime = runtime(run);
        }
    }

    private void output(Step step, String file, Optional<Long> bytes) {
        step.outputs.put(file, bytes.orElse(0L));
        if (bytes.isEmpty()) {
            unsized.add(quote(file));
        }
    }

    private Step declare(Fields task, Field name, String distinctName) throws BadInput {
        Step step = new Step(distinctName, name.place(), task);
        Step first = steps.putIfAbsent(step.name, step);
        if (first != null) {
            throw name.place().duplicate("task " + quote(step.name), first.place);
        }
        Limit.TASKS.require(steps.size(), "the workflow", name.place());
        namesakes.computeIfAbsent(name.text(), any -> new ArrayList<>()).add(step);
        step.namesakes = known(name);
        return step;
    }

    private static @Nullable Field runtime(Fields task) throws BadInput {
        Field runtime =
                task.optional(
                        task.optional("runtimeInSeconds") != null ? "runtimeInSeconds" : "runtime");
        if (runtime != null) {
            // Once it is translated, a message would call it by another key.
            Numbers.seconds(runtime);
        }
        return runtime;
    }

    /** The old schema calls {@code size} kilobytes, but the published records hold bytes. */
    private static Optional<Long> size(Fields file) throws BadInput {
        return file.find(
                file.optional("sizeInBytes") != null ? "sizeInBytes" : "size", Numbers::bytes);
    }

    /** An edge may be written at either end, or at both. */
    private void link() throws BadInput {
        // A group is known by its first task, since hashing all of it for each of its edges would
        // take long.
        Set<List<Step>> edges = new LinkedHashSet<>();
        for (Step step : steps.values()) {
            for (Field parent : step.written.list("parents")) {
                edges.add(List.of(known(parent).get(0), step.namesakes.get(0)));
            }
        }
        for (Step step : steps.values()) {
            for (Field child : step.written.list("children")) {
                edges.add(List.of(step.namesakes.get(0), known(child).get(0)));
            }
        }
        edges.forEach(edge -> link(edge.get(0).namesakes, edge.get(1).namesakes));
    }

    /**
     * Where several tasks have a name, their files tell which of them are meant. If none passes
     * between them, all are.
     */
    private static void link(List<Step> parents, List<Step> children) {
        Map<String, Step> makers = new HashMap<>();
        if (parents.size() + children.size() > 2) {
            parents.forEach(
                    parent -> parent.outputs.keySet().forEach(file -> makers.put(file, parent)));
        }
        boolean doFilesTell =
                !makers.isEmpty()
                        && children.stream()
                                .flatMap(child -> child.inputs.stream())
                                .anyMatch(makers::containsKey);
        for (Step child : children) {
            child.parents.addAll(
                    doFilesTell
                            ? child.inputs.stream()
                                    .flatMap(file -> Stream.ofNullable(makers.get(file)))
                                    .filter(maker -> !maker.equals(child))
                                    .toList()
                            : parents);
        }
    }

    private List<Step> known(Field name) throws BadInput {
        List<Step> named = namesakes.get(name.text());
        if (named == null) {
            throw name.refusal(
                    "unknown task "
                            + quote(name.text())
                            + Suggestions.hint(name.text(), namesakes.keySet()));
        }
        return named;
    }

    private Translation job(Value name, String format, Place place) throws BadInput {
        Aliases ids = new Aliases(steps.keySet(), Names::isValid);
        List<Value> tasks = new ArrayList<>();
        for (Step step : steps.values()) {
            List<Value> inputs = new ArrayList<>();
            for (Step parent : step.parents) {
                inputs.addAll(step.inputsFrom(parent, text(step.place, ids.idOf(parent.name))));
            }
            tasks.add(
                    map(
                            step.place,
                            pair("id", text(step.place, ids.idOf(step.name))),
                            pair("seconds", step.runtime == null ? null : step.runtime.value()),
                            pair("inputs", list(step.place, inputs))));
        }
        Map<String, List<Long>> unread = new HashMap<>();
        steps.values().forEach(step -> unread.put(ids.idOf(step.name), step.unreadBytes()));
        List<String> remarks = new ArrayList<>(ids.remark().stream().toList());
        List<String> untimed =
                steps.values().stream()
                        .filter(step -> step.runtime == null)
                        .map(step -> ids.idOf(step.name))
                        .toList();
        if (!untimed.isEmpty()) {
            remarks.add("no time is recorded for " + Aliases.some(untimed));
        }
        if (!unsized.isEmpty()) {
            remarks.add("no size is recorded for " + Aliases.some(unsized) + ", so 0 is taken");
        }
        if (namesakes.size() < steps.size()) {
            remarks.add(
                    "some tasks share a name, so their ids are added to it, and their files tell which reads which");
        }
        return new Translation(
                map(place, pair("name", name), pair("tasks", list(place, tasks))),
                new Origin(format, remarks, 0, unread));
    }

    /** One task of the record. */
    private static final class Step {
        final String name;
        final Place place;
        final Fields written;
        final Set<Step> parents = new LinkedHashSet<>();
        final Set<String> inputs = new LinkedHashSet<>();
        final Map<String, Long> outputs = new LinkedHashMap<>();
        List<Step> namesakes = List.of();
        @Nullable Field runtime;

        private final Set<String> readOutputs = new HashSet<>();
        private @Nullable Aliases fileNames;

        Step(String name, Place place, Fields written) {
            this.name = name;
            this.place = place;
            this.written = written;
        }

        /** An entry for each file that it reads of a parent's, or else one for the edge alone. */
        List<Value> inputsFrom(Step parent, Value id) throws BadInput {
            // A task that gathers has as many inputs as parents, and one that scatters as many
            // outputs as children.
            Set<String> fewer =
                    inputs.size() < parent.outputs.size() ? inputs : parent.outputs.keySet();
            List<Value> entries = new ArrayList<>();
            for (String file : fewer) {
                Long bytes = parent.outputs.get(file);
                if (bytes != null && inputs.contains(file)) {
                    parent.readOutputs.add(file);
                    entries.add(
                            map(
                                    place,
                                    pair("from", id),
                                    pair("file", text(place, parent.fileName(file))),
                                    pair("bytes", text(place, bytes))));
                }
            }
            return entries.isEmpty() ? List.of(id) : entries;
        }

        List<Long> unreadBytes() {
            return outputs.entrySet().stream()
                    .filter(file -> !readOutputs.contains(file.getKey()))
                    .map(Map.Entry::getValue)
                    .toList();
        }

        private String fileName(String output) {
            if (fileNames == null) {
                fileNames = new Aliases(outputs.keySet(), Names::isValid);
            }
            return fileNames.idOf(output);
        }
    }
}
