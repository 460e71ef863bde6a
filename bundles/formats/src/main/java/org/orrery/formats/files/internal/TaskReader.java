package org.orrery.formats.files.internal;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;

/** Reads one task, for one item if it has {@code each}. */
final class TaskReader {
    static final Shape TASK =
            new Shape(
                    "a task",
                    List.of(
                            "id",
                            "run",
                            "each",
                            "inputs",
                            "files",
                            "env",
                            "nodes",
                            "needs",
                            "slots",
                            "memory",
                            "seconds",
                            "secondsOn",
                            "retries",
                            "timeout",
                            "keep"),
                    List.of("modes", "devices", "replicas"));

    private final Expansion.Instance instance;
    private final Fields task;
    private final Scope scope;

    TaskReader(Expansion.Instance instance, Scope jobScope) {
        this.instance = instance;
        this.task = instance.written();
        this.scope = jobScope.withItem(instance.item());
    }

    Task read(InputReader inputs, ShippedFiles files) throws BadInput {
        Field retries = filled("retries");
        Field timeout = filled("timeout");
        Field keep = filled("keep");
        return new Task(
                instance.id(),
                instance.item(),
                inputs.read(task.list("inputs"), scope),
                List.of(mode(files)),
                nodes(),
                env(),
                retries == null ? 0 : Numbers.count(retries, 0),
                timeout == null ? null : Numbers.limitSeconds(timeout),
                keep != null && keep.oneOf(List.of(true, false)));
    }

    private Mode mode(ShippedFiles files) throws BadInput {
        Field run = task.optionalText("run");
        Field seconds = filled("seconds");
        return new Mode(
                1,
                run == null ? List.of() : Commands.read(run, scope),
                files.ship(task.list("files"), scope),
                needs(),
                demand(),
                seconds == null ? null : Numbers.seconds(seconds),
                secondsOn());
    }

    private Resources demand() throws BadInput {
        Field slots = filled("slots");
        Field memory = filled("memory");
        return new Resources(
                slots == null ? 1 : Numbers.count(slots, 1),
                memory == null ? 0 : Numbers.bytes(memory),
                Map.of());
    }

    private List<String> nodes() throws BadInput {
        Set<String> nodes = new LinkedHashSet<>();
        for (Field node : task.list("nodes")) {
            nodes.add(Identifiers.node(scope.fill(node)));
        }
        return List.copyOf(nodes);
    }

    private List<String> needs() throws BadInput {
        Set<String> labels = new LinkedHashSet<>();
        for (Field label : task.list("needs")) {
            labels.add(Identifiers.label(scope.fill(label)));
        }
        return List.copyOf(labels);
    }

    private Map<String, Double> secondsOn() throws BadInput {
        Map<String, Double> seconds = new HashMap<>();
        for (Field.Pair guess : task.pairs("secondsOn")) {
            seconds.put(Identifiers.node(guess.key()), Numbers.seconds(scope.fill(guess.value())));
        }
        return seconds;
    }

    private Map<String, String> env() throws BadInput {
        Map<String, String> env = new HashMap<>();
        if (instance.item() != null) {
            // So that ${item} means in a shell string what it means elsewhere, without being
            // pasted.
            env.put(Scope.ITEM, instance.item());
        }
        for (Field.Pair variable : task.pairs("env")) {
            if (env.put(Identifiers.variable(variable.key()), scope.fill(variable.value()).text())
                    != null) {
                throw variable.key().refusal("'item' is reserved for the items of 'each'");
            }
        }
        return env;
    }

    private @Nullable Field filled(String key) throws BadInput {
        Field field = task.optional(key);
        return field == null ? null : scope.fill(field);
    }
}
