package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.model.Seconds;

/** A job's definition, turned on demand into what an assignment of it runs. */
final class Recipes {
    private static final Pattern NOT_IN_A_VARIABLE = Pattern.compile("[^A-Z0-9]");

    private final Job job;
    private final Map<String, Task> tasks = new HashMap<>();

    Recipes(Job job) {
        this.job = job;
        job.tasks().forEach(task -> tasks.put(task.id(), task));
    }

    Task task(Assignment assignment) {
        return requireNonNull(tasks.get(assignment.task().task()));
    }

    /** The shipped files that an assignment finds in its folder. */
    List<Cargo.Files> files(Assignment assignment) {
        return mode(assignment).files().stream()
                .map(path -> new Cargo.Files(requireNonNull(job.files().get(path)).digest(), null))
                .toList();
    }

    /** What the FPGAs of the member of this rank are to be configured with, if anything. */
    ExecutorEffect.@Nullable Bitstream bitstream(Assignment assignment, int rank) {
        Mode mode = mode(assignment);
        Digest id = job.bitstream(mode);
        return id != null && mode.hasFpga(rank)
                ? new ExecutorEffect.Bitstream(id, requireNonNull(mode.bitstream()))
                : null;
    }

    Launch launch(
            Assignment assignment,
            @Nullable Run run,
            int rank,
            List<String> peers,
            List<Device> devices) {
        Task task = task(assignment);
        Mode mode = mode(assignment);
        Member member = assignment.members().get(rank);
        Map<String, String> environment = new HashMap<>(job.params());
        environment.putAll(task.env());
        environment.put("ORRERY_JOB", assignment.task().job());
        environment.put("ORRERY_TASK", task.id());
        environment.put("ORRERY_NODE", member.node());
        environment.put("ORRERY_ATTEMPT", Integer.toString(assignment.attempt()));
        if (run != null) {
            environment.put("ORRERY_MISSION", run.mission());
            environment.put("ORRERY_APPLICATION", run.application());
        }
        if (task.item() != null) {
            environment.put("ORRERY_ITEM", task.item());
        }
        if (mode.name() != null) {
            environment.put("ORRERY_MODE", mode.name());
        }
        if (!peers.isEmpty()) {
            environment.put("ORRERY_RANK", Integer.toString(rank));
            environment.put("ORRERY_SIZE", Integer.toString(peers.size()));
            environment.put("ORRERY_PEERS", String.join(",", peers));
        }
        for (Device device : devices) {
            String kind =
                    NOT_IN_A_VARIABLE
                            .matcher(device.kind().toUpperCase(Locale.ROOT))
                            .replaceAll("_");
            for (String variable : List.of("ORRERY_DEVICE", "ORRERY_DEVICE_" + kind)) {
                environment.merge(
                        variable, device.address(), (earlier, next) -> earlier + "," + next);
            }
        }
        Double timeoutSeconds = task.timeoutSeconds();
        return new Launch(
                mode.command(),
                environment,
                member.resources(),
                timeoutSeconds == null ? null : Seconds.of(timeoutSeconds));
    }

    Mode mode(Assignment assignment) {
        return task(assignment).modes().get(assignment.mode());
    }
}
