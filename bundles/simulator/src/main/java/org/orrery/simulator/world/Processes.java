package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.model.Usage;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Outcome;

/** The programs on one machine. They outlive the node that started them, but not a power cut. */
final class Processes {
    /** How long a stopped program takes to go. */
    static final double STOP_SECONDS = 0.5;

    /**
     * How long a program takes to notice that a peer has gone, which is far less than a mapper
     * does.
     */
    private static final double RESET_SECONDS = 0.01;

    /** As often as the real adapter checks a device. */
    private static final double CHECK_SECONDS = 1;

    private static final Outcome UPSET = Outcome.failed(Blame.DEVICE, "its FPGA failed");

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
        Stream<Cargo.Files> needed =
                Stream.of(
                                start.mounts().stream().map(ExecutorEffect.Mount::files),
                                Stream.ofNullable(start.helping())
                                        .flatMap(helping -> helping.sources().stream()),
                                Stream.ofNullable(attempt.checkpoint()).map(VirtualDisk::whole))
                        .flatMap(files -> files);
        boolean lacksDriver = usesFpga(attempt) && !node.fpgas.hasDriver();
        if (lacksDriver || !needed.allMatch(node::read)) {
            world.cohort(attempt).ifPresent(Cohort::lose);
            node.tell(
                    new ExecutorEvent.Ended(
                            attempt.assignment(),
                            lacksDriver
                                    ? UPSET
                                    : Outcome.failed(Blame.NODE, "an input was damaged")));
            return;
        }
        SortedMap<String, Digest> read = new TreeMap<>();
        start.mounts().stream()
                .filter(mount -> !mount.folder().isEmpty())
                .forEach(
                        mount ->
                                read.put(
                                        mount.folder().substring("in/".length()),
                                        mount.files().digest()));
        Task task = world.promises.task(attempt.task());
        Task inMode = task.with(task.inputs(), List.of(task.modes().get(attempt.mode())));
        Trial trial =
                new Trial(
                        attempt,
                        read,
                        world.timetable.nowSeconds(),
                        world.troupe
                                .behaviour(start, inMode, node.placeOf(attempt))
                                .orElseGet(
                                        () ->
                                                world.setup
                                                        .programs()
                                                        .run(
                                                                inMode,
                                                                node.placeOf(attempt),
                                                                attempt.number())));
        world.trials.add(trial);
        world.promises.started(trial);
        world.chronicle.note(Chronicle.Topic.TASK, trial + " starts");
        Folder folder = new Folder(trial, new Saves(world, node, trial));
        folders.put(attempt.assignment(), folder);
        double startSeconds = trial.behaviour().startSeconds();
        if (trial.isInAnnex()) {
            node.annex()
                    .refusal()
                    .ifPresentOrElse(refusal -> end(folder, refusal), () -> enqueue(folder));
        } else if (usesFpga(attempt)) {
            node.afterWaking(node.fpgas.load(start) + startSeconds, () -> launch(folder));
            node.renewOffer();
        } else if (startSeconds > 0) {
            node.afterWaking(startSeconds, () -> launch(folder));
        } else {
            launch(folder);
        }
    }

    /** The FPGAs have been upset or taken away. What uses one is ended at the next check. */
    void taint() {
        for (Folder folder : folders.values()) {
            if (folder.isRunning() && usesFpga(folder.trial.attempt())) {
                folder.trial.taint();
                node.afterWaking(CHECK_SECONDS, () -> end(folder, UPSET));
            }
        }
    }

    void evict(Outcome why) {
        List.copyOf(folders.values()).stream()
                .filter(folder -> folder.trial.isInAnnex() && !folder.isQueued)
                .forEach(folder -> end(folder, why));
    }

    void allowCheckpoint(String assignment) {
        Optional.ofNullable(folders.get(assignment))
                .filter(Folder::isRunning)
                .ifPresent(folder -> folder.saves.setAllowed(true));
    }

    void merge(ExecutorEffect.Merge merge) {
        Outcome outcome = Outcome.failed(Blame.NODE, "a member's output was damaged");
        if (merge.outputs().stream().map(VirtualDisk::whole).allMatch(node::read)) {
            Trial lead = requireNonNull(folders.get(merge.assignment())).trial;
            world.promises.merging(lead, merge.outputs());
            outcome = store(lead, Outcome.success(lead.gather(merge.outputs())));
        }
        node.tell(new ExecutorEvent.Ended(merge.assignment(), outcome));
    }

    void stop(String assignment) {
        Folder folder = folders.get(assignment);
        if (folder != null && folder.isRunning() && !folder.isStopping) {
            folder.isStopping = true;
            // A program that has checkpoints commits one more when it is told to stop.
            commit(folder);
            node.afterWaking(
                    STOP_SECONDS,
                    () -> end(folder, Outcome.failed(Blame.NOBODY, "it was stopped")));
        }
    }

    /**
     * A node has started, and takes up these attempts. All else that runs here is ended at once.
     */
    void resume(List<Attempt> attempts) {
        Set<String> known = attempts.stream().map(Attempt::assignment).collect(Collectors.toSet());
        for (Folder stray : List.copyOf(folders.values())) {
            // Nobody has been checking an FPGA meanwhile.
            if (!known.contains(stray.trial.assignment()) || usesFpga(stray.trial.attempt())) {
                kill(stray);
            }
        }
        for (Attempt attempt : attempts) {
            Folder folder = folders.get(attempt.assignment());
            if (folder == null) {
                node.tell(
                        new ExecutorEvent.Ended(
                                attempt.assignment(),
                                Outcome.failed(Blame.NODE, node.id() + " went down while it ran")));
            } else {
                folder.isSurvivor = true;
                folder.saves.setAllowed(false);
                if (!folder.isRunning()) {
                    announce(folder);
                } else if (folder.trial.isInAnnex()) {
                    tellStanding(folder);
                }
            }
        }
    }

    void tidy(String assignment) {
        folders.remove(assignment);
    }

    void cutPower() {
        List.copyOf(folders.values()).stream()
                .filter(folder -> !folder.trial.isInAnnex())
                .forEach(this::kill);
    }

    private static boolean usesFpga(Attempt attempt) {
        return attempt.devices().containsKey(Device.FPGA);
    }

    private void enqueue(Folder folder) {
        Trial trial = folder.trial;
        int status = trial.behaviour().exitStatus();
        double seconds = folder.saves.secondsLeft();
        Outcome outcome =
                status != 0
                        ? failure(status)
                        : Outcome.success(trial.output())
                                .using(new Usage(seconds, 1, seconds, 0, 0))
                                .raising(trial.behaviour().events());
        folder.isQueued = true;
        tellStanding(folder);
        world.timetable.after(
                node.annex().waitSeconds(),
                () -> {
                    if (folder.isRunning() && !folder.isStopping) {
                        folder.isQueued = false;
                        tellStanding(folder);
                        world.timetable.after(seconds, () -> exit(folder, outcome));
                    }
                });
    }

    private void tellStanding(Folder folder) {
        String assignment = folder.trial.assignment();
        node.tell(
                folder.isQueued
                        ? new ExecutorEvent.Queued(assignment, "others are ahead of it")
                        : new ExecutorEvent.Launched(assignment));
    }

    private void launch(Folder folder) {
        if (!folder.isRunning() || folder.isStopping) {
            return;
        }
        Trial trial = folder.trial;
        Optional<Cohort> cohort = world.cohort(trial.attempt());
        node.tell(new ExecutorEvent.Launched(trial.assignment()));
        node.processor.run(
                trial.assignment(),
                trial.resources().slots(),
                folder.saves.secondsLeft(),
                usage -> {
                    Runnable succeed =
                            () ->
                                    exit(
                                            folder,
                                            Outcome.success(trial.output())
                                                    .using(usage)
                                                    .raising(trial.behaviour().events()));
                    if (trial.behaviour().exitStatus() != 0) {
                        exit(folder, failure(trial.behaviour().exitStatus()));
                    } else {
                        cohort.ifPresentOrElse(
                                gang -> gang.arrive(() -> node.afterWaking(0, succeed)), succeed);
                    }
                });
        cohort.ifPresent(
                gang ->
                        gang.join(
                                () -> {
                                    if (world.happens(0.5)) {
                                        node.afterWaking(
                                                RESET_SECONDS, () -> exit(folder, failure(1)));
                                    }
                                }));
        commitPeriodically(folder);
    }

    private void commitPeriodically(Folder folder) {
        double period = folder.trial.behaviour().checkpointSeconds();
        if (period > 0 && folder.isRunning() && !folder.isStopping) {
            node.afterWaking(
                    period,
                    () -> {
                        if (!folder.isStopping) {
                            commit(folder);
                        }
                        commitPeriodically(folder);
                    });
        }
    }

    private void commit(Folder folder) {
        if (folder.trial.behaviour().checkpointSeconds() > 0) {
            node.processor.doneSeconds(folder.trial.assignment()).ifPresent(folder.saves::commit);
        }
    }

    private static Outcome failure(int status) {
        return new Outcome(null, status, "exit status " + status, Blame.TASK, "");
    }

    private void exit(Folder folder, Outcome outcome) {
        if (!folder.isStopping) {
            end(folder, outcome);
        }
    }

    private void kill(Folder folder) {
        folders.remove(folder.trial.assignment());
        if (folder.isRunning()) {
            node.processor.drop(folder.trial.assignment());
            folder.outcome = Outcome.failed(Blame.NODE, "it was killed");
            folder.trial.end(world.timetable.nowSeconds(), false);
            world.cohort(folder.trial.attempt()).ifPresent(Cohort::lose);
        }
    }

    private void end(Folder folder, Outcome ending) {
        if (folder.isRunning()) {
            Outcome outcome = folder.trial.isTainted() ? UPSET : ending;
            world.cohort(folder.trial.attempt()).ifPresent(Cohort::lose);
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
        // An attempt's last checkpoint needs no leave.
        folder.saves.setAllowed(output == null && outcome.blame() != Blame.DEVICE);
        node.tell(
                new ExecutorEvent.Ended(
                        folder.trial.assignment(),
                        output == null
                                ? outcome
                                : store(
                                        folder.trial,
                                        folder.isSurvivor
                                                ? Outcome.success(output).raising(outcome.events())
                                                : outcome)));
    }

    private Outcome store(Trial trial, Outcome success) {
        Content output = requireNonNull(success.output());
        if (node.disk.isFull || output.bytes() > node.disk.roomBytes) {
            return Outcome.failed(Blame.DISK, "its output could not be stored");
        }
        node.disk.putPinned(output.digest());
        noteSizes(trial.task(), output);
        return success;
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
        final Saves saves;
        boolean isStopping;
        boolean isQueued;

        /** Whether it is older than the node's boot, which then cannot say what it took. */
        boolean isSurvivor;

        @Nullable Outcome outcome;

        Folder(Trial trial, Saves saves) {
            this.saves = saves;
            this.trial = trial;
        }

        boolean isRunning() {
            return outcome == null;
        }
    }
}
