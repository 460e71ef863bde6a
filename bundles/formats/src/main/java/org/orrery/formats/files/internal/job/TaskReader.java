package org.orrery.formats.files.internal.job;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;

/** Reads one task, for one item if it has {@code each}. */
final class TaskReader {
    static final Keys TASK =
            new Keys(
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
                            "secondsPerItem",
                            "secondsOn",
                            "retries",
                            "timeout",
                            "grace",
                            "keep",
                            "modes",
                            "devices",
                            "replicas"));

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
        Field grace = filled("grace");
        List<String> nodes = nodes();
        int replicas = replicas();
        return new Task(
                instance.id(),
                instance.item(),
                inputs.read(task.list("inputs"), scope),
                new ModeReader(task, scope, files).read(nodes, replicas),
                nodes,
                env(),
                retries == null ? 0 : Numbers.count(retries, 0),
                timeout == null ? null : Numbers.limitSeconds(timeout),
                keep != null && keep.oneOf(List.of(true, false)),
                replicas,
                grace == null ? null : Numbers.seconds(grace));
    }

    private int replicas() throws BadInput {
        Field replicas = filled("replicas");
        return replicas == null
                ? 1
                : replicas.oneOf(IntStream.rangeClosed(1, Task.MAX_REPLICAS).boxed().toList());
    }

    private List<String> nodes() throws BadInput {
        Set<String> nodes = new LinkedHashSet<>();
        for (Field node : task.list("nodes")) {
            nodes.add(Identifiers.node(scope.fill(node)));
        }
        return List.copyOf(nodes);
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
