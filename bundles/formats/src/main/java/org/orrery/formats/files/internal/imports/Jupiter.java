package org.orrery.formats.files.internal.imports;

import static java.util.Objects.requireNonNull;
import static org.orrery.formats.files.internal.imports.Translation.list;
import static org.orrery.formats.files.internal.imports.Translation.map;
import static org.orrery.formats.files.internal.imports.Translation.pair;
import static org.orrery.formats.files.internal.imports.Translation.text;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.model.Names;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Quoting;
import org.orrery.formats.files.internal.syntax.Value;

/**
 * Translates the application graphs of the Jupiter orchestrator. They have no times or sizes, and
 * name programs only within their images.
 */
public final class Jupiter {
    /** No YAML or JSON file of Orrery's starts with a bare number. */
    private static final Pattern CONFIGURATION =
            Pattern.compile("(?:[\\h\\v]|#.*+)*+\\d+\\h*(?:#.*)?(?:\\v|\\z)");

    private static final Pattern WORD = Pattern.compile("#.*|[^\\h\\v]+");
    private static final List<String> FLAGS =
            List.of("true", "false", "ordered", "exclusive", "none");

    /**
     * The words of a line before its children: the task, how many files it waits for, and its flag.
     */
    private static final int HEAD_WORDS = 3;

    private static final int BYTES_PER_WORD = 250;

    private final Map<String, Declared> tasks = new LinkedHashMap<>();

    private final List<String> remarks = new ArrayList<>();

    private Jupiter() {}

    public static boolean isConfiguration(String text) {
        return CONFIGURATION.matcher(text).lookingAt();
    }

    /** The older form, {@code configuration.txt}. */
    public static Translation translateConfiguration(
            String file, String text, Heap heap, String baseName) throws BadInput {
        Jupiter reader = new Jupiter();
        Field count = null;
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            List<Field> words = words(lines.next(), new Place(file, ++number, 1), heap);
            if (count == null) {
                count =
                        words.isEmpty()
                                ? null
                                : new Field("the number of tasks", words.get(0).value());
            } else if (!words.isEmpty()) {
                reader.readLine(words);
            }
        }
        int stated = Numbers.count(requireNonNull(count), 1);
        if (reader.tasks.isEmpty()) {
            throw count.refusal("this says that there are " + stated + " tasks, but none follows");
        }
        // Some of Jupiter's own files are out by one.
        if (stated != reader.tasks.size()) {
            reader.remarks.add(
                    "it says that there are "
                            + stated
                            + " tasks, but "
                            + reader.tasks.size()
                            + " follow");
        }
        return reader.job("Jupiter's configuration.txt", baseName, count.place());
    }

    /**
     * The newer form, {@code app_config.yaml}. Its {@code home} and {@code nondag_tasks} are not
     * scheduled.
     */
    static Translation translateAppConfig(Fields file, String baseName) throws BadInput {
        Jupiter reader = new Jupiter();
        Fields application = file.required("application").fields("Jupiter's 'application'");
        boolean isEarly = application.optional("task_list") != null;
        Fields all =
                application
                        .required(isEarly ? "task_list" : "tasks")
                        .fields("Jupiter's list of tasks");
        for (Field entry : all.nonEmptyList(isEarly ? "worker_tasks" : "dag_tasks")) {
            Fields task = entry.fields("a task");
            Field children = task.optional("children");
            if (task.read("dag_task", flag -> flag.oneOf(List.of(true, false)), true)) {
                reader.declare(
                        task.required("name"),
                        children != null && children.value() instanceof Value.Scalar
                                ? List.of(children)
                                : task.list("children"));
            }
        }
        return reader.job("Jupiter's app_config.yaml", baseName, all.mapping().place());
    }

    private static List<Field> words(String line, Place start, Heap heap) throws BadInput {
        List<Field> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(line); word.find() && !word.group().startsWith("#"); ) {
            Place place = new Place(start.file(), start.line(), word.start() + 1);
            heap.claim(BYTES_PER_WORD, place);
            words.add(new Field("a task's name", new Value.Scalar(place, word.group(), false)));
        }
        return words;
    }

    private void readLine(List<Field> words) throws BadInput {
        if (words.size() < HEAD_WORDS) {
            throw words.get(0)
                    .refusal(
                            "a task's line must be NAME INPUTS FLAG CHILD..., as in 'task0 1 true task1 task2'");
        }
        Numbers.count(new Field("the count of inputs", words.get(1).value()), 0);
        new Field("the flag", words.get(2).value()).oneOf(FLAGS);
        declare(words.get(0), words.subList(HEAD_WORDS, words.size()));
    }

    private void declare(Field name, List<Field> children) throws BadInput {
        Declared first = tasks.putIfAbsent(name.text(), new Declared(name.place(), children));
        if (first != null) {
            throw name.place().duplicate("task " + quote(name.text()), first.place());
        }
    }

    private Translation job(String format, String baseName, Place place) throws BadInput {
        Aliases ids = new Aliases(tasks.keySet(), Names::isValid);
        Map<String, List<Value>> inputs = new HashMap<>();
        Set<String> sinks = new LinkedHashSet<>();
        for (Map.Entry<String, Declared> task : tasks.entrySet()) {
            for (Field child : task.getValue().children()) {
                if (tasks.containsKey(child.text())) {
                    inputs.computeIfAbsent(child.text(), name -> new ArrayList<>())
                            .add(text(child.place(), ids.idOf(task.getKey())));
                } else {
                    sinks.add(child.text());
                }
            }
        }
        List<Value> written = new ArrayList<>();
        for (Map.Entry<String, Declared> task : tasks.entrySet()) {
            Place at = task.getValue().place();
            written.add(
                    map(
                            at,
                            pair("id", text(at, ids.idOf(task.getKey()))),
                            pair("inputs", list(at, inputs.getOrDefault(task.getKey(), List.of()))),
                            pair(
                                    "keep",
                                    feedsBoth(task.getValue(), sinks) ? text(at, true) : null)));
        }
        ids.remark().ifPresent(remarks::add);
        if (!sinks.isEmpty()) {
            remarks.add(
                    "children that are not tasks are taken to be where results go: "
                            + Aliases.some(sinks.stream().map(Quoting::quote).toList()));
        }
        String name = baseName.replaceFirst("(?<=.)\\.(configuration|app_config)$", "");
        return new Translation(
                map(place, pair("name", text(place, name)), pair("tasks", list(place, written))),
                new Origin(format, remarks, 0, Map.of()));
    }

    /** A task that other tasks read is a result only if it says so. */
    private static boolean feedsBoth(Declared task, Set<String> sinks) throws BadInput {
        Set<Boolean> areSinks = new HashSet<>();
        for (Field child : task.children()) {
            areSinks.add(sinks.contains(child.text()));
        }
        return areSinks.size() == 2;
    }

    private record Declared(Place place, List<Field> children) {}
}
