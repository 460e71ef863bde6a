package org.orrery.formats.files.internal.job;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;

/**
 * Puts stand-ins in the place of a job's programs. Each sleeps for its task's time, and meanwhile
 * writes its files.
 */
public final class Replay {
    /**
     * Takes seconds, and then each file's bytes and path. The store would keep equal files only
     * once, so they are noise.
     */
    private static final String SCRIPT =
            "sleep \"$1\" & shift; while [ $# -gt 0 ]; do case $2 in */*) mkdir -p \"out/${2%/*}\" ;; esac;"
                    + " head -c \"$1\" /dev/urandom >\"out/$2\" || exit; shift 2; done; wait";

    private final double scale;

    /** By task, the size of each file that it is to write. */
    private final Map<String, NavigableMap<String, Long>> outputs = new HashMap<>();

    private Replay(double scale) {
        this.scale = scale;
    }

    /**
     * The job, with its times and sizes multiplied by {@code scale}.
     *
     * @param unreadBytes by task, the sizes of the files that it writes beside those that are read
     */
    public static Job of(Job job, Map<String, List<Long>> unreadBytes, double scale) {
        Replay replay = new Replay(scale);
        List<List<Input>> inputs =
                job.tasks().stream()
                        .map(task -> task.inputs().stream().map(replay::supply).toList())
                        .toList();
        unreadBytes.forEach(
                (task, sizes) -> {
                    for (int number = 0; number < sizes.size(); number++) {
                        replay.outputsOf(task)
                                .put("unread " + (number + 1), replay.scaled(sizes.get(number)));
                    }
                });
        List<Task> tasks =
                IntStream.range(0, inputs.size())
                        .mapToObj(
                                index -> replay.standIn(job.tasks().get(index), inputs.get(index)))
                        .toList();
        Double deadline = job.deadlineSeconds();
        // Under a name of its own, a replay teaches the cluster nothing about the real programs.
        return new Job(
                job.name() + " (replay at " + plain(scale) + ")",
                job.priority(),
                deadline == null ? null : deadline * scale,
                Map.of(),
                tasks,
                Map.of());
    }

    /**
     * Readers that state different sizes for one output are taken to read different parts of it.
     */
    private Input supply(Input input) {
        long bytes = scaled(input.bytes());
        String file = Objects.requireNonNullElse(input.file(), input.bytes() + " bytes");
        outputsOf(input.from()).merge(file, bytes, Math::max);
        Input.Patience wait = input.patience();
        return new Input(
                input.from(),
                file,
                bytes,
                wait == null ? null : new Input.Patience(wait.seconds() * scale, wait.group()));
    }

    /** It needs no label, device or memory, so that any node can take it. */
    private Task standIn(Task task, List<Input> inputs) {
        double seconds =
                scale
                        * Objects.requireNonNullElse(
                                task.modes().get(0).seconds(), Mode.DEFAULT_SECONDS);
        List<String> command =
                new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "replay", plain(seconds)));
        NavigableMap<String, Long> files = outputsOf(task.id());
        files.forEach(
                (path, bytes) -> {
                    // One reader may take a folder whole, and another a file in it.
                    boolean isFolder =
                            Objects.toString(files.ceilingKey(path + "/"), "")
                                    .startsWith(path + "/");
                    command.addAll(List.of(bytes.toString(), isFolder ? path + "/the rest" : path));
                });
        Mode mode =
                new Mode(1, command, List.of(), List.of(), Resources.ONE_SLOT, seconds, Map.of());
        return new Task(
                task.id(),
                task.item(),
                inputs,
                List.of(mode),
                List.of(),
                Map.of(),
                0,
                null,
                task.keep());
    }

    private NavigableMap<String, Long> outputsOf(String task) {
        return outputs.computeIfAbsent(task, id -> new TreeMap<>());
    }

    private long scaled(long bytes) {
        return Math.round(bytes * scale);
    }

    private static String plain(double number) {
        return new BigDecimal(number, new MathContext(6)).stripTrailingZeros().toPlainString();
    }
}
