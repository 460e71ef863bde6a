package org.orrery.formats.files.internal.mission;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.Endpoints;
import org.orrery.formats.files.internal.FileKind;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Parameters;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.job.JobReader;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Places;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;

/** Reads a mission file into the model. */
public final class MissionReader {
    private static final Keys MISSION =
            new Keys(
                    "a mission",
                    List.of(
                            "name",
                            "scheduler",
                            "params",
                            "buffers",
                            "applications",
                            "simulation"));
    private static final Keys BUFFER =
            new Keys(
                    "a buffer",
                    List.of("id", "watch", "topic", "nodes", "limit", "whenFull", "quiet"));

    /**
     * A mission, and what goes with it.
     *
     * @param jobs by application
     * @param nodes where each was first named
     */
    public record Result(
            Mission mission,
            Map<String, JobReader.Result> jobs,
            MockupReader.Result simulation,
            Places nodes) {}

    private final Scope scope;
    private final Endpoints endpoints;
    private final Map<String, Buffer> buffers = new LinkedHashMap<>();
    private final Map<String, Place> bufferPlaces = new HashMap<>();

    private MissionReader(Document document, Parameters parameters) {
        this.scope = new Scope(parameters.values(), null);
        this.endpoints = new Endpoints(document.folder(), parameters);
    }

    /** Reads a mission, with {@code overrides} in place of its parameters' defaults. */
    public static Result read(Document document, Map<String, String> overrides) throws BadInput {
        FileKind.MISSION.require(document);
        Fields fields = MISSION.read(document.root());
        Parameters parameters = new Parameters(fields, overrides);
        return new MissionReader(document, parameters).read(document, fields, parameters);
    }

    private Result read(Document document, Fields fields, Parameters parameters) throws BadInput {
        Field written = fields.optionalText("name");
        String name =
                Identifiers.ofMission(
                        written == null
                                ? document.root().withText(document.baseName())
                                : scope.fill(written),
                        "a mission's name");
        for (Field buffer : few(fields.list("buffers"), "buffers")) {
            add(BUFFER.read(buffer));
        }
        ApplicationReader applications =
                new ApplicationReader(document, name, parameters, buffers, endpoints);
        for (Field application : few(fields.nonEmptyList("applications"), "applications")) {
            applications.add(application);
        }
        Mission mission =
                new Mission(
                        name,
                        fields.find(
                                        "scheduler",
                                        scope.filling(
                                                field ->
                                                        Identifiers.ofMission(
                                                                field, "a scheduler's name")))
                                .orElse(null),
                        List.copyOf(buffers.values()),
                        applications.all());
        return new Result(
                mission,
                applications.jobs(),
                new MockupReader(mission, scope, document).read(fields.optional("simulation")),
                new Places(document.start(), endpoints.nodePlaces()));
    }

    private void add(Fields fields) throws BadInput {
        Field idField = scope.fill(fields.required("id"));
        String id = Identifiers.ofMission(idField, "a buffer's id");
        Place first = bufferPlaces.putIfAbsent(id, idField.place());
        if (first != null) {
            throw idField.place().duplicate("buffer id " + quote(id), first);
        }
        String source = fields.atMostOneOf("watch", "topic").orElse("");
        if (source.isEmpty() && fields.optional("nodes") != null) {
            throw fields.required("nodes")
                    .refusal(
                            "'nodes' says where items arrive, so it is for a buffer with 'watch' or 'topic'");
        }
        if (!source.equals("watch") && fields.optional("quiet") != null) {
            throw fields.required("quiet").refusal("'quiet' is for a buffer with 'watch'");
        }
        Set<String> nodes = new LinkedHashSet<>();
        for (Field node : fields.list("nodes")) {
            nodes.add(endpoints.node(node));
        }
        Buffer buffer =
                new Buffer(
                        id,
                        fields.find("watch", endpoints::watched).orElse(null),
                        fields.find("topic", endpoints::filter).orElse(null),
                        List.copyOf(nodes),
                        fields.read(
                                "limit",
                                scope.filling(limit -> Numbers.count(limit, 1, Buffer.MAX_LIMIT)),
                                Buffer.DEFAULT_LIMIT),
                        fields.read(
                                "whenFull",
                                scope.filling(MissionReader::policy),
                                Buffer.WhenFull.WAIT),
                        fields.read(
                                "quiet",
                                scope.filling(Numbers::seconds),
                                Buffer.DEFAULT_QUIET_SECONDS));
        for (Buffer other : buffers.values()) {
            if (buffer.competesWith(other)) {
                throw fields.required("watch")
                        .refusal(
                                "the buffer "
                                        + quote(other.id())
                                        + " takes the files of this folder already; several applications may read that one");
            }
        }
        buffers.put(id, buffer);
    }

    private static Buffer.WhenFull policy(Field field) throws BadInput {
        return Buffer.WhenFull.valueOf(
                field.oneOf(List.of("drop-oldest", "drop-newest", "wait"))
                        .replace('-', '_')
                        .toUpperCase(Locale.ROOT));
    }

    private static List<Field> few(List<Field> entries, String what) throws BadInput {
        if (entries.size() > Mission.MAX_PARTS) {
            throw entries.get(Mission.MAX_PARTS)
                    .refusal("a mission may have " + Mission.MAX_PARTS + " " + what + " at most");
        }
        return entries;
    }
}
