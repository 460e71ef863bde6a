package org.orrery.simulator;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Attempt;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;

/** The programs on one machine. They outlive the node that started them, but not a power cut. */
final class Processes {
    /** How long a stopped program takes to go. */
    static final double STOP_SECONDS = 0.5;

    private final World world;
    private final VirtualNode node;
    private final Map<String, Folder> folders = new LinkedHashMap<>();

    Processes(World world, VirtualNode node) {
        this.world = world;
        this.node = node;
    }

    List<Trial> running() {
        return folders.values().stream()
                .filter(Folder::isRunning)
                .map(folder -> folder.trial)
                .toList();
    }

    void start(ExecutorEffect.Start start) {
        Attempt attempt = start.attempt();
        world.promises.starting(node, start);
        SortedMap<String, Digest> read = new TreeMap<>();
        for (ExecutorEffect.Mount mount : start.mounts()) {
            if (!node.read(mount.files())) {
                node.tell(
                        new ExecutorEvent.Ended(
                                attempt.assignment(),
                                Outcome.failed(Outcome.Blame.NODE, "an input was damaged")));
                return;
            }
            if (!mount.folder().isEmpty()) {
                read.put(mount.folder().substring("in/".length()), mount.files().digest());
            }
        }
        Task task = world.promises.task(attempt.task());
        Trial trial =
                new Trial(
                        attempt,
                        read,
                        world.timetable.nowSeconds(),
                        world.setup.programs().run(task, node.node, attempt.number()));
        world.trials.add(trial);
        world.promises.started(trial);
        world.chronicle.note(Chronicle.Topic.TASK, trial + " starts");
        Folder folder = new Folder(trial);
        folders.put(attempt.assignment(), folder);
        node.tell(new ExecutorEvent.Launched(attempt.assignment()));
        node.processor.run(
                attempt.assignment(),
                attempt.member().resources().slots(),
                trial.behaviour().seconds(),
                usage -> {
                    int status = trial.behaviour().exitStatus();
                    if (!folder.isStopping) {
                        end(
                                folder,
                                status == 0
                                        ? Outcome.success(trial.output()).using(usage)
                                        : new Outcome(
                                                null,
                                                status,
                                                "exit status " + status,
                                                Outcome.Blame.TASK,
                                                ""));
                    }
                });
    }

    void stop(String assignment) {
        Folder folder = folders.get(assignment);
        if (folder != null && folder.isRunning() && !folder.isStopping) {
            folder.isStopping = true;
            node.afterWaking(
                    STOP_SECONDS,
                    () -> end(folder, Outcome.failed(Outcome.Blame.NOBODY, "it was stopped")));
        }
    }

    /**
     * A node has started, and takes up these attempts. All else that runs here is ended at once.
     */
    void resume(List<Attempt> attempts) {
        Set<String> known = attempts.stream().map(Attempt::assignment).collect(Collectors.toSet());
        for (Folder stray : List.copyOf(folders.values())) {
            if (!known.contains(stray.trial.assignment())) {
                kill(stray);
            }
        }
        for (Attempt attempt : attempts) {
            Folder folder = folders.get(attempt.assignment());
            if (folder == null) {
                node.tell(
                        new ExecutorEvent.Ended(
                                attempt.assignment(),
                                Outcome.failed(
                                        Outcome.Blame.NODE,
                                        node.id() + " went down while it ran")));
            } else {
                folder.isSurvivor = true;
                if (!folder.isRunning()) {
                    announce(folder);
                }
            }
        }
    }

    void tidy(String assignment) {
        folders.remove(assignment);
    }

    void cutPower() {
        List.copyOf(folders.values()).forEach(this::kill);
    }

    private void kill(Folder folder) {
        folders.remove(folder.trial.assignment());
        if (folder.isRunning()) {
            node.processor.drop(folder.trial.assignment());
            folder.outcome = Outcome.failed(Outcome.Blame.NODE, "it was killed");
            folder.trial.end(world.timetable.nowSeconds(), false);
        }
    }

    private void end(Folder folder, Outcome outcome) {
        if (folder.isRunning()) {
            node.processor.drop(folder.trial.assignment());
            folder.outcome = outcome;
            folder.trial.end(world.timetable.nowSeconds(), outcome.output() != null);
            world.chronicle.note(
                    Chronicle.Topic.TASK,
                    folder.trial
                            + (outcome.output() != null
                                    ? " succeeds"
                                    : " ends: " + outcome.failure()));
            if (node.isUp()) {
                announce(folder);
            }
        }
    }

    private void announce(Folder folder) {
        Outcome outcome = requireNonNull(folder.outcome);
        Content output = outcome.output();
        if (output != null && (node.disk.isFull || output.bytes() > node.disk.roomBytes)) {
            outcome = Outcome.failed(Outcome.Blame.DISK, "its output could not be stored");
        } else if (output != null) {
            outcome = folder.isSurvivor ? Outcome.success(output) : outcome;
            node.disk.putPinned(output.digest());
            noteSizes(folder.trial.task(), output);
        }
        node.tell(new ExecutorEvent.Ended(folder.trial.assignment(), outcome));
    }

    /** A file that a task reads by name is as large as its job guesses. */
    private void noteSizes(TaskId maker, Content output) {
        world.sizes.put(VirtualDisk.whole(output.digest()), output.bytes());
        for (Input input : world.promises.readsOf(maker)) {
            if (input.file() != null) {
                world.sizes.put(
                        new Cargo.Files(output.digest(), input.file()),
                        Math.min(input.bytes(), output.bytes()));
            }
        }
    }

    /** What is on the disk of an attempt until it has been tidied away. */
    private static final class Folder {
        final Trial trial;
        boolean isStopping;

        /** Whether it is older than the node's boot, which then cannot say what it took. */
        boolean isSurvivor;

        @Nullable Outcome outcome;

        Folder(Trial trial) {
            this.trial = trial;
        }

        boolean isRunning() {
            return outcome == null;
        }
    }
}
