package org.orrery.formats.files.internal.mission;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Priority;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.Endpoints;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Parameters;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.job.Census;
import org.orrery.formats.files.internal.job.JobReader;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Outlet;

/** Reads the applications of one mission, each with its job. */
final class ApplicationReader {
    private static final Keys APPLICATION =
            new Keys(
                    "an application",
                    List.of(
                            "id",
                            "job",
                            "tasks",
                            "reads",
                            "writes",
                            "start",
                            "batch",
                            "parallel",
                            "priority",
                            "raise",
                            "deadline",
                            "deliver"));
    private static final Keys START = new Keys("a start", List.of("items", "every", "event"));
    private static final Keys RAISE = new Keys("a raise", List.of("items", "to"));
    private static final Keys DELIVERY = new Keys("a delivery", List.of("folder", "topic", "node"));

    private final Document document;
    private final String mission;
    private final Parameters parameters;
    private final Scope scope;
    private final Map<String, Buffer> buffers;
    private final Endpoints endpoints;
    private final Census census;
    private final List<Application> applications = new ArrayList<>();
    private final Map<String, JobReader.Result> jobs = new LinkedHashMap<>();
    private final Map<String, Place> places = new HashMap<>();

    ApplicationReader(
            Document document,
            String mission,
            Parameters parameters,
            Map<String, Buffer> buffers,
            Endpoints endpoints) {
        this.document = document;
        this.mission = mission;
        this.parameters = parameters;
        this.scope = new Scope(parameters.values(), null);
        this.buffers = buffers;
        this.endpoints = endpoints;
        this.census = new Census("the mission", document.heap());
    }

    List<Application> all() {
        return applications;
    }

    Map<String, JobReader.Result> jobs() {
        return jobs;
    }

    void add(Field written) throws BadInput {
        Fields fields = APPLICATION.read(written);
        Field idField = scope.fill(fields.required("id"));
        String id = Identifiers.ofMission(idField, "an application's id");
        Place first = places.putIfAbsent(id, idField.place());
        if (first != null) {
            throw idField.place().duplicate("application id " + quote(id), first);
        }
        Buffer reads = fields.find("reads", this::buffer).orElse(null);
        for (String key : List.of("batch", "raise")) {
            if (reads == null && fields.optional(key) != null) {
                throw fields.required(key)
                        .refusal(
                                "'"
                                        + key
                                        + "' counts items, so it is for an application with 'reads'");
            }
        }
        JobReader.Result read = job(fields, id);
        List<Application.Raise> raises = new ArrayList<>();
        for (Field entry : fields.list("raise")) {
            Fields raise = RAISE.read(entry);
            raises.add(
                    new Application.Raise(
                            Numbers.count(scope.fill(raise.required("items")), 1),
                            priority(raise.required("to"))));
        }
        jobs.put(id, read);
        applications.add(
                new Application(
                        id,
                        reads == null ? null : reads.id(),
                        fields.find("writes", this::buffer).map(Buffer::id).orElse(null),
                        start(fields, reads),
                        fields.read(
                                "batch",
                                scope.filling(
                                        batch -> Numbers.count(batch, 1, Application.MAX_BATCH)),
                                Application.MAX_BATCH),
                        fields.read(
                                "parallel",
                                scope.filling(
                                        runs -> Numbers.count(runs, 1, Application.MAX_PARALLEL)),
                                1),
                        fields.read("priority", this::priority, read.job().priority()),
                        raises,
                        fields.find("deadline", scope.filling(Numbers::limitSeconds))
                                .orElse(read.job().deadlineSeconds()),
                        fields.find("deliver", this::outlet).orElse(null)));
    }

    private JobReader.Result job(Fields application, String id) throws BadInput {
        String name = mission + "." + id;
        if (application.oneOf("job", "tasks").equals("tasks")) {
            return JobReader.read(document, application, parameters, census, name);
        }
        Field named = scope.fill(application.required("job"));
        Document file = document.sibling(named, "job");
        Fields job = JobReader.fields(file);
        return JobReader.read(file, job, parameters.passedTo(job, document.folder()), census, name);
    }

    /** With no {@code start}, an application that reads runs while there is input. */
    private Application.Start start(Fields application, @Nullable Buffer reads) throws BadInput {
        if (reads != null && application.optional("start") == null) {
            return new Application.Start(1, null, null);
        }
        Fields start = START.read(application.required("start"));
        String key = start.oneOf("items", "every", "event");
        Field value = scope.fill(start.required(key));
        if (key.equals("every")) {
            return new Application.Start(null, Numbers.limitSeconds(value), null);
        }
        if (key.equals("event")) {
            return new Application.Start(
                    null, null, Identifiers.ofMission(value, "an event's name"));
        }
        if (reads == null) {
            throw value.refusal(
                    "an application that starts on 'items' needs 'reads', to say of which buffer");
        }
        int items = Numbers.count(value, 1);
        if (items > reads.limit()) {
            throw value.refusal(
                    "this application would never start: the buffer "
                            + quote(reads.id())
                            + " holds "
                            + reads.limit()
                            + " items at most");
        }
        return new Application.Start(items, null, null);
    }

    private Outlet outlet(Field written) throws BadInput {
        Fields delivery = DELIVERY.read(written);
        delivery.oneOf("folder", "topic");
        return new Outlet(
                delivery.find("folder", endpoints::folder).orElse(null),
                delivery.find("topic", endpoints::topic).orElse(null),
                delivery.find("node", endpoints::node).orElse(null));
    }

    private Buffer buffer(Field field) throws BadInput {
        String id = scope.fill(field).text();
        Buffer buffer = buffers.get(id);
        if (buffer == null) {
            String hint = Suggestions.hint(id, buffers.keySet());
            throw field.refusal(
                    "unknown buffer "
                            + quote(id)
                            + (hint.isEmpty() ? "; declare it in 'buffers'" : hint));
        }
        return buffer;
    }

    private Priority priority(Field field) throws BadInput {
        return scope.fill(field).oneOf(List.of(Priority.values()));
    }
}
