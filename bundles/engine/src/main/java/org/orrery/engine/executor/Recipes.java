package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.adapter.Launch;
import org.orrery.api.message.Assignment;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;

/** A job's definition, turned on demand into what an assignment of it runs. */
final class Recipes {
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

    Launch launch(Assignment assignment, Member member) {
        Task task = task(assignment);
        Map<String, String> environment = new HashMap<>(job.params());
        environment.putAll(task.env());
        environment.put("ORRERY_JOB", assignment.task().job());
        environment.put("ORRERY_TASK", task.id());
        environment.put("ORRERY_NODE", member.node());
        environment.put("ORRERY_ATTEMPT", Integer.toString(assignment.attempt()));
        if (task.item() != null) {
            environment.put("ORRERY_ITEM", task.item());
        }
        return new Launch(mode(assignment).command(), environment, member.resources());
    }

    private Mode mode(Assignment assignment) {
        return task(assignment).modes().get(assignment.mode());
    }
}
