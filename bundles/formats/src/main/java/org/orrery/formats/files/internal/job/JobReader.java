package org.orrery.formats.files.internal.job;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.FileKind;
import org.orrery.formats.files.internal.Parameters;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Places;

/** Reads a job file into the model. */
public final class JobReader {
    private static final int MAX_NAME_CHARACTERS = 255;
    private static final Keys JOB =
            new Keys("a job", List.of("name", "priority", "deadline", "params", "tasks"));

    /** A job, the sources of its files, and where its tasks were written. */
    public record Result(Job job, Map<String, Path> files, Places tasks) {}

    private JobReader() {}

    /** Reads a job, with {@code overrides} in place of its parameters' defaults. */
    public static Result read(Document document, Map<String, String> overrides) throws BadInput {
        Fields job = fields(document);
        return read(
                document,
                job,
                new Parameters(job, overrides),
                new Census("the job", document.heap()),
                null);
    }

    public static Fields fields(Document document) throws BadInput {
        FileKind.JOB.require(document);
        return JOB.read(document.root());
    }

    /**
     * Reads a job file's own job, or an application whose tasks stand in a mission file.
     *
     * @param givenName null for the one that the file gives
     */
    public static Result read(
            Document document,
            Fields job,
            Parameters parameters,
            Census census,
            @Nullable String givenName)
            throws BadInput {
        ShippedFiles files = new ShippedFiles(document, parameters);
        List<Fields> written = new ArrayList<>();
        for (Field task : job.nonEmptyList("tasks")) {
            written.add(TaskReader.TASK.read(task));
        }
        if (job.optional("reads") == null) {
            ModeReader.refuseTimesPerItem(written);
        }
        Scope scope = new Scope(files.shipParameters(written), null);
        census.admit(written, scope, job.required("tasks").place());
        Expansion expansion = new Expansion(written, scope);
        Places places = new Places(document.start(), expansion.places());
        List<Task> tasks = TaskOrder.sort(tasks(expansion, scope, files), places);

        Field name = job.optionalText("name");
        Field priority = job.optional("priority");
        Field deadline = job.optional("deadline");
        return new Result(
                new Job(
                        givenName != null
                                ? givenName
                                : name == null ? document.baseName() : name(scope.fill(name)),
                        priority == null
                                ? Priority.MEDIUM
                                : scope.fill(priority).oneOf(List.of(Priority.values())),
                        deadline == null ? null : Numbers.limitSeconds(scope.fill(deadline)),
                        scope.params(),
                        tasks,
                        Map.of()),
                files.sourcesOf(tasks),
                places);
    }

    private static List<Task> tasks(Expansion expansion, Scope scope, ShippedFiles files)
            throws BadInput {
        InputReader inputs = new InputReader(expansion);

        List<Task> tasks = new ArrayList<>();
        for (Expansion.Instance instance : expansion.instances()) {
            tasks.add(new TaskReader(instance, scope).read(inputs, files));
        }
        return tasks;
    }

    private static String name(Field field) throws BadInput {
        String name = field.text().strip();
        if (name.isEmpty()
                || name.length() > MAX_NAME_CHARACTERS
                || name.chars().anyMatch(Character::isISOControl)) {
            throw field.mustBe("one line of 1 to " + MAX_NAME_CHARACTERS + " characters");
        }
        return name;
    }
}
