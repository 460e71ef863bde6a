package org.orrery.formats.files.internal.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;

/** Reads the ways in which a task can run. What a mode does not set, it takes from its task. */
final class ModeReader {
    private static final Keys MODE =
            new Keys(
                    "a mode",
                    List.of(
                            "name",
                            "cpu",
                            "fpga",
                            "bitstream",
                            "run",
                            "files",
                            "needs",
                            "devices",
                            "slots",
                            "memory",
                            "seconds",
                            "secondsPerItem",
                            "secondsOn"));

    private final Fields task;
    private final Scope scope;
    private final ShippedFiles files;

    ModeReader(Fields task, Scope scope, ShippedFiles files) {
        this.task = task;
        this.scope = scope;
        this.files = files;
    }

    /** The modes of a task as they are written; none if it states none. */
    static List<Fields> written(Fields task) throws BadInput {
        List<Fields> modes = new ArrayList<>();
        for (Field mode :
                task.optional("modes") == null ? List.<Field>of() : task.nonEmptyList("modes")) {
            if (modes.size() == Task.MAX_MODES) {
                throw mode.refusal("a task may have " + Task.MAX_MODES + " modes at most");
            }
            modes.add(MODE.read(mode));
        }
        return modes;
    }

    /** Refuses {@code secondsPerItem} in tasks that are not known to be given items. */
    static void refuseTimesPerItem(List<Fields> tasks) throws BadInput {
        for (Fields task : tasks) {
            for (Fields each : Stream.concat(Stream.of(task), written(task).stream()).toList()) {
                Field perItem = each.optional("secondsPerItem");
                if (perItem != null) {
                    throw perItem.refusal(
                            "'secondsPerItem' is for tasks that stand in a mission file, in an application that reads a buffer; use 'seconds' here");
                }
            }
        }
    }

    /**
     * Reads all of them.
     *
     * @param nodes the only ones that may run the task; empty for any
     */
    List<Mode> read(List<String> nodes, int replicas) throws BadInput {
        List<Mode> modes = new ArrayList<>();
        for (Fields written : written(task)) {
            Mode mode = stated(written);
            Place place = written.mapping().place();
            if (!nodes.isEmpty() && mode.members() > nodes.size()) {
                throw place.refusal(
                        "mode %s needs %d nodes, but the task's 'nodes' names only %d"
                                .formatted(mode.name(), mode.members(), nodes.size()));
            }
            if (replicas > 1 && mode.members() > 1) {
                throw place.refusal(
                        "mode "
                                + mode.name()
                                + " is a gang, which cannot have 'replicas': each vote is that of one node");
            }
            modes.add(mode);
        }
        return modes.isEmpty() ? List.of(mode(task, null, 1, 0, null)) : modes;
    }

    private Mode stated(Fields mode) throws BadInput {
        int plain = count(mode, "cpu");
        int fpgas = count(mode, "fpga");
        if (mode.optional("cpu") == null && mode.optional("fpga") == null) {
            plain = 1;
        } else if (plain + fpgas == 0) {
            throw mode.mapping()
                    .place()
                    .refusal("a mode needs a node: 'cpu' and 'fpga' add up to 0");
        }
        Field bitstream = mode.optionalText("bitstream");
        if (bitstream != null && fpgas == 0) {
            throw bitstream.refusal("'bitstream' is for a mode with 'fpga: 1' or more");
        }
        Field name = mode.optionalText("name");
        String counts =
                (plain > 0 ? "cpu=" + plain : "")
                        + (plain > 0 && fpgas > 0 ? "," : "")
                        + (fpgas > 0 ? "fpga=" + fpgas : "");
        return mode(
                mode,
                name == null ? counts : Identifiers.mode(scope.fill(name)),
                plain + fpgas,
                fpgas,
                bitstream == null ? null : files.shipBitstream(bitstream, scope));
    }

    private Mode mode(
            Fields mode, @Nullable String name, int members, int fpgas, @Nullable String bitstream)
            throws BadInput {
        Field run =
                mode.optionalText("run") == null
                        ? task.optionalText("run")
                        : mode.optionalText("run");
        boolean isTimed =
                mode.optional("seconds") != null || mode.optional("secondsPerItem") != null;
        Field seconds = filled(isTimed ? mode : task, "seconds");
        Field perItem = filled(isTimed ? mode : task, "secondsPerItem");
        List<String> shipped = files.ship(setter(mode, "files").list("files"), scope);
        return new Mode(
                name,
                members,
                fpgas,
                bitstream,
                run == null ? List.of() : RunReader.read(run, scope),
                Stream.concat(shipped.stream(), Stream.ofNullable(bitstream)).distinct().toList(),
                needs(setter(mode, "needs")),
                demand(mode),
                seconds == null ? null : Numbers.seconds(seconds),
                // The task's guesses for particular nodes would override the mode's own time.
                secondsOn(isTimed ? mode : setter(mode, "secondsOn")),
                perItem == null ? 0 : Numbers.seconds(perItem));
    }

    private Resources demand(Fields mode) throws BadInput {
        Field slots = filled(setter(mode, "slots"), "slots");
        Field memory = filled(setter(mode, "memory"), "memory");
        Map<String, Integer> devices = new HashMap<>();
        for (Field.Pair device : setter(mode, "devices").pairs("devices")) {
            devices.put(
                    Identifiers.deviceKind(device.key()),
                    Numbers.count(scope.fill(device.value()), 0));
        }
        devices.values().removeIf(count -> count == 0);
        return new Resources(
                slots == null ? 1 : Numbers.count(slots, 1),
                memory == null ? 0 : Numbers.bytes(memory),
                devices);
    }

    private List<String> needs(Fields owner) throws BadInput {
        Set<String> labels = new LinkedHashSet<>();
        for (Field label : owner.list("needs")) {
            labels.add(Identifiers.label(scope.fill(label)));
        }
        return List.copyOf(labels);
    }

    private Map<String, Double> secondsOn(Fields owner) throws BadInput {
        Map<String, Double> seconds = new HashMap<>();
        for (Field.Pair guess : owner.pairs("secondsOn")) {
            seconds.put(Identifiers.node(guess.key()), Numbers.seconds(scope.fill(guess.value())));
        }
        return seconds;
    }

    private int count(Fields mode, String key) throws BadInput {
        Field count = filled(mode, key);
        return count == null ? 0 : Numbers.count(count, 0);
    }

    private Fields setter(Fields mode, String key) {
        return mode.optional(key) == null ? task : mode;
    }

    private @Nullable Field filled(Fields owner, String key) throws BadInput {
        Field field = owner.optional(key);
        return field == null ? null : scope.fill(field);
    }
}
