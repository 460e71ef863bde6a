package org.orrery.formats.wire;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Input;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;

/**
 * A task in a job's definition. Its inputs, modes, nodes and variables are left out if they are
 * those of the task before it, and so is whatever has its default. A job of many like tasks thus
 * takes little room, as bytes and once it is read.
 *
 * @param commands stand in for the modes, where those differ from the last task's in nothing else
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record TaskLine(
        String id,
        @Nullable String item,
        @Nullable List<Input> inputs,
        @Nullable List<Mode> modes,
        @Nullable List<List<String>> commands,
        @Nullable List<String> nodes,
        @Nullable Map<String, String> env,
        @Nullable Integer retries,
        @Nullable Double timeoutSeconds,
        @Nullable Boolean keep,
        @Nullable Integer replicas,
        @Nullable Double graceSeconds) {

    static TaskLine of(Task task, Like last) {
        List<List<String>> commands = task.modes().stream().map(Mode::command).toList();
        boolean areAlike =
                commands.size() == last.modes().size()
                        && withCommands(last.modes(), commands).equals(task.modes());
        return new TaskLine(
                task.id(),
                task.item(),
                unless(last.inputs(), task.inputs()),
                areAlike ? null : task.modes(),
                areAlike && !task.modes().equals(last.modes()) ? commands : null,
                unless(last.nodes(), task.nodes()),
                unless(last.env(), task.env()),
                unless(0, task.retries()),
                task.timeoutSeconds(),
                unless(false, task.keep()),
                unless(1, task.replicas()),
                task.graceSeconds());
    }

    Task after(Like last) {
        List<Mode> stated = requireNonNullElse(modes, last.modes());
        if (commands != null && commands.size() != stated.size()) {
            throw new IllegalArgumentException(
                    "task " + id + " must have one command for each mode");
        }
        return new Task(
                id,
                item,
                requireNonNullElse(inputs, last.inputs()),
                commands == null ? stated : withCommands(stated, commands),
                requireNonNullElse(nodes, last.nodes()),
                requireNonNullElse(env, last.env()),
                requireNonNullElse(retries, 0),
                timeoutSeconds,
                requireNonNullElse(keep, false),
                requireNonNullElse(replicas, 1),
                graceSeconds);
    }

    private static <T> @Nullable T unless(T implied, T value) {
        return value.equals(implied) ? null : value;
    }

    private static List<Mode> withCommands(List<Mode> modes, List<List<String>> commands) {
        return IntStream.range(0, modes.size())
                .mapToObj(mode -> modes.get(mode).withCommand(commands.get(mode)))
                .toList();
    }

    /** What a line may take from the task before it. */
    record Like(List<Input> inputs, List<Mode> modes, List<String> nodes, Map<String, String> env) {
        static final Like NOTHING = new Like(List.of(), List.of(), List.of(), Map.of());

        static Like of(Task task) {
            return new Like(task.inputs(), task.modes(), task.nodes(), task.env());
        }
    }
}
