package org.orrery.formats.files.internal.mission;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Mockup;
import org.orrery.formats.files.Mockup.Habit;
import org.orrery.formats.files.Mockup.Sensor;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;

/** Reads the {@code simulation} of a mission file. */
public final class MockupReader {
    private static final Keys SIMULATION =
            new Keys(
                    "a simulation",
                    List.of("network", "duration", "overhead", "buffers", "applications"));
    private static final Keys SENSOR =
            new Keys("a simulated buffer", List.of("bytesPerSecond", "itemBytes", "detections"));
    private static final Keys HABIT =
            new Keys(
                    "a simulated application",
                    List.of("files", "fileBytes", "checkpoints", "raises"));

    /** A mockup, and the network file that it names. */
    public record Result(Mockup mockup, @Nullable Path network) {}

    private final Mission mission;
    private final Scope scope;
    private final Document document;

    MockupReader(Mission mission, Scope scope, Document document) {
        this.mission = mission;
        this.scope = scope;
        this.document = document;
    }

    public Result read(@Nullable Field written) throws BadInput {
        if (written == null) {
            return new Result(new Mockup(Mockup.DEFAULT_SECONDS, 0, Map.of(), Map.of()), null);
        }
        Fields fields = SIMULATION.read(written);
        Map<String, Sensor> sensors = new HashMap<>();
        for (Field.Pair buffer : fields.pairs("buffers")) {
            sensors.put(
                    known(
                            buffer.key(),
                            "buffer with 'watch' or 'topic'",
                            mission.buffers().stream()
                                    .filter(Buffer::hasInlet)
                                    .map(Buffer::id)
                                    .toList()),
                    sensor(SENSOR.read(buffer.value())));
        }
        Map<String, Habit> habits = new HashMap<>();
        for (Field.Pair application : fields.pairs("applications")) {
            habits.put(
                    known(
                            application.key(),
                            "application",
                            mission.applications().stream().map(Application::id).toList()),
                    habit(HABIT.read(application.value())));
        }
        return new Result(
                new Mockup(
                        fields.read(
                                "duration",
                                scope.filling(Numbers::limitSeconds),
                                Mockup.DEFAULT_SECONDS),
                        fields.read("overhead", scope.filling(Numbers::seconds), 0.0),
                        sensors,
                        habits),
                fields.find(
                                "network",
                                scope.filling(path -> document.pathOfSibling(path, "network")))
                        .orElse(null));
    }

    private Sensor sensor(Fields fields) throws BadInput {
        long itemBytes =
                fields.read("itemBytes", scope.filling(Numbers::bytes), Sensor.USUAL.itemBytes());
        if (itemBytes == 0) {
            throw scope.fill(fields.required("itemBytes")).mustBe("above 0");
        }
        return new Sensor(
                fields.read(
                        "bytesPerSecond",
                        scope.filling(Numbers::bytesPerSecond),
                        Sensor.USUAL.bytesPerSecond()),
                itemBytes,
                rates(fields, "detections"));
    }

    private Map<String, Double> rates(Fields fields, String key) throws BadInput {
        Map<String, Double> rates = new HashMap<>();
        for (Field.Pair event : fields.pairs(key)) {
            rates.put(
                    known(event.key(), "event that starts an application", mission.events()),
                    Numbers.positive(scope.fill(event.value())));
        }
        return rates;
    }

    private Habit habit(Fields fields) throws BadInput {
        return new Habit(
                fields.find("files", scope.filling(files -> Numbers.count(files, 0, Lot.MAX_ITEMS)))
                        .orElse(null),
                fields.find("fileBytes", scope.filling(Numbers::bytes)).orElse(null),
                fields.read(
                        "checkpoints",
                        scope.filling(flag -> flag.oneOf(List.of(true, false))),
                        false),
                rates(fields, "raises"));
    }

    private static String known(Field name, String what, List<String> known) throws BadInput {
        if (!known.contains(name.text())) {
            throw name.refusal(
                    quote(name.text()) + " is no " + what + Suggestions.hint(name.text(), known));
        }
        return name.text();
    }
}
