package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Restriction;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.planning.Feasibility;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Message;

/**
 * Holds what the engine does and shows against what has really happened, and throws a {@link
 * Breach} where they part.
 */
final class Promises {
    private final World world;
    private final Map<TaskId, Task> tasks = new HashMap<>();
    private final Map<TaskId, List<Input>> reads = new HashMap<>();
    private final Map<String, List<Member>> assigned = new HashMap<>();
    private final Set<String> started = new HashSet<>();
    private final Map<TaskId, List<Trial>> trials = new HashMap<>();
    private final Set<Digest> hampered = new HashSet<>();
    private final Set<Digest> recordedArchives = new HashSet<>();

    Promises(World world) {
        this.world = world;
    }

    void submitted(String id, Job job) {
        for (Task task : job.tasks()) {
            if (tasks.put(new TaskId(id, task.id()), task) == null) {
                task.inputs()
                        .forEach(
                                input ->
                                        reads.computeIfAbsent(
                                                        new TaskId(id, input.from()),
                                                        maker -> new ArrayList<>())
                                                .add(input));
            }
        }
    }

    Task task(TaskId id) {
        return requireNonNull(tasks.get(id));
    }

    /** The edges that leave a task. */
    List<Input> readsOf(TaskId maker) {
        return reads.getOrDefault(maker, List.of());
    }

    List<Trial> trials(TaskId task) {
        return trials.getOrDefault(task, List.of());
    }

    /** A copy of these files has failed or been damaged, so the engine cannot be held to two. */
    void excuse(Digest digest) {
        hampered.add(digest);
    }

    void published(Message message) {
        if (message instanceof AssignmentMap map) {
            map.jobs().forEach(each -> world.troupe.announced(each.job()));
            for (Assignment assignment : map.assignments()) {
                List<Member> before = assigned.put(assignment.id(), assignment.members());
                Breach.unless(
                        before == null || before.equals(assignment.members()),
                        () -> "the assignment " + assignment.id() + " has moved");
            }
        }
    }

    /**
     * Promise 1: nothing runs but what a map assigns, and that once, where there is room, with all
     * that it reads.
     */
    void starting(VirtualNode node, ExecutorEffect.Start start) {
        Attempt attempt = start.attempt();
        Task task = task(attempt.task());
        String what = node.id() + " starts " + attempt.task() + " #" + attempt.number();
        Breach.unless(
                node.id().equals(attempt.node())
                        && attempt.members().equals(assigned.get(attempt.assignment())),
                () -> what + ", which no map gave it");
        Breach.unless(started.add(attempt.key()), () -> what + " twice");
        Breach.unless(
                Feasibility.refusal(
                                task,
                                Restriction.NONE,
                                attempt.mode(),
                                attempt.rank(),
                                node.placeOf(attempt))
                        .isEmpty(),
                () -> what + ", which may not run there");
        Resources free = node.placeOf(attempt).capacity();
        boolean isInAnnex = attempt.member().isInAnnex();
        for (Trial running : node.processes.running()) {
            free = running.isInAnnex() == isInAnnex ? free.minus(running.resources()) : free;
            Breach.unless(
                    start.devices().stream()
                            .noneMatch(
                                    device ->
                                            running.attempt()
                                                    .devices()
                                                    .getOrDefault(device.kind(), List.of())
                                                    .contains(device.name())),
                    () -> what + " on a device of " + running);
        }
        Breach.unless(free.covers(start.launch().resources()), () -> what + " without room for it");
        Breach.unless(
                isInAnnex
                        || start.devices().size()
                                == start.launch().resources().devices().values().stream()
                                        .mapToInt(Integer::intValue)
                                        .sum(),
                () -> what + " without its devices");
        Set<String> folders =
                start.mounts().stream()
                        .map(ExecutorEffect.Mount::folder)
                        .collect(Collectors.toSet());
        for (Input input : task.inputs()) {
            Breach.unless(
                    input.patience() != null || folders.contains("in/" + input.from()),
                    () -> what + " without " + input.from());
        }
    }

    /**
     * Promise 3, for what a run owes to other runs: its gang's, its checkpoint's, and its
     * predecessors' votes.
     */
    void started(Trial trial) {
        for (Trial peer : gangOf(trial)) {
            Breach.unless(
                    peer.read().equals(trial.read())
                            && Objects.equals(
                                    peer.attempt().checkpoint(), trial.attempt().checkpoint()),
                    () -> trial + " reads other files than " + peer);
        }
        Saves.State resumed =
                trial.attempt().checkpoint() == null
                        ? null
                        : world.checkpoints.get(trial.attempt().checkpoint());
        Breach.unless(
                resumed == null
                        || (resumed.maker().task().equals(trial.task())
                                && resumed.maker().read().equals(trial.read())
                                && !resumed.isTainted()),
                () -> trial + " resumes from a checkpoint that does not go with it");
        trial.read()
                .forEach(
                        (from, output) ->
                                requireVote(new TaskId(trial.task().job(), from), output));
        trials.computeIfAbsent(trial.task(), task -> new ArrayList<>()).add(trial);
    }

    /** A gang's output is that of every member. */
    void merging(Trial lead, List<Digest> outputs) {
        List<Digest> made =
                gangOf(lead).stream()
                        .filter(Trial::hasSucceeded)
                        .sorted(Comparator.comparingInt(Trial::rank))
                        .map(each -> each.share().digest())
                        .toList();
        Breach.unless(
                made.size() == lead.attempt().members().size() && made.equals(outputs),
                () -> lead + " gathers what its gang did not make");
    }

    /** Examines what a mapper would show now, and the ends that it has just recorded. */
    void stepped(VirtualMapper mapper, List<MapperEffect> effects) {
        ClusterView status = mapper.status();
        status.jobs().stream()
                .filter(job -> !job.state().hasEnded())
                .flatMap(job -> mapper.shown(job.id()).stream())
                .forEach(this::shown);
        for (MapperEffect effect : effects) {
            if (effect instanceof MapperEffect.Publish publish
                    && publish.message() instanceof Briefing briefing) {
                briefing.news()
                        .facts()
                        .forEach(
                                fact -> {
                                    if (fact instanceof JobRecord job
                                            && job.end() != null
                                            && job.end().archive() != null
                                            && recordedArchives.add(job.end().archive())) {
                                        ended(job.end().archive(), status);
                                    }
                                });
            }
        }
    }

    /**
     * Promise 2: a job is acknowledged only once its record and its files would outlast a power
     * cut, on two nodes if it can be.
     */
    void acknowledged(JobRecord record, ClusterView status) {
        long copies =
                world.nodes.values().stream()
                        .filter(
                                node ->
                                        node.disk.syncedJournal().stream()
                                                .anyMatch(fact -> fact.key().equals(record.key())))
                        .count();
        Breach.unless(
                copies >= copiesDue(status),
                () -> record.id() + " is acknowledged with its record on " + copies + " nodes");
        if (record.isOpen()) {
            requireCopies(record.definition(), status, "the definition of " + record.id());
            requireNonNull(world.jobs.get(record.id()))
                    .files()
                    .forEach(
                            (path, files) ->
                                    requireCopies(
                                            files.digest(), status, path + " of " + record.id()));
        }
    }

    /**
     * Promises 3 and 7: all that is shown as done is of one lineage, and each wait has a reason.
     */
    void shown(JobView job) {
        Map<String, Digest> lineage = new HashMap<>();
        for (JobView.Result result : job.results()) {
            trace(new TaskId(job.id(), result.task()), result.output().digest(), lineage);
        }
        for (TaskView task : job.tasks()) {
            TaskId id = new TaskId(job.id(), task.id());
            boolean needsReason =
                    task.state() == TaskView.State.WAITING
                            || task.state() == TaskView.State.FAILED
                            || task.state() == TaskView.State.SKIPPED;
            Breach.unless(
                    !needsReason || (task.reason() != null && !task.reason().isBlank()),
                    () -> id + " is " + task.state() + " for no reason");
            task.history().stream()
                    .filter(TaskView.AttemptView::accepted)
                    .forEach(
                            attempt -> {
                                Trial trial =
                                        trials(id).stream()
                                                .filter(
                                                        each ->
                                                                each.assignment()
                                                                                .equals(
                                                                                        attempt
                                                                                                .assignment())
                                                                        && each.rank() == 0)
                                                .findAny()
                                                .orElseThrow();
                                Breach.unless(
                                        trial.isWhole(),
                                        () -> trial + " counts without the rest of its gang");
                                trace(id, trial.output().digest(), lineage);
                                List<String> missed =
                                        task(id).predecessors().stream()
                                                .filter(each -> !trial.read().containsKey(each))
                                                .toList();
                                Breach.unless(
                                        missed.equals(task.without()),
                                        () ->
                                                trial
                                                        + " went without "
                                                        + missed
                                                        + ", but the job says "
                                                        + task.without());
                            });
        }
    }

    private void ended(Digest archive, ClusterView status) {
        JobView job = requireNonNull(world.archives.get(archive)).view();
        shown(job);
        if (job.state() != JobState.CANCELLED) {
            job.results()
                    .forEach(
                            result ->
                                    requireCopies(
                                            result.output().digest(),
                                            status,
                                            "the result " + job.id() + "/" + result.task()));
            requireCopies(archive, status, "the archive of " + job.id());
        }
        if (job.state() == JobState.DONE) {
            long results =
                    requireNonNull(world.jobs.get(job.id())).tasks().stream()
                            .filter(
                                    task ->
                                            task.keep()
                                                    || readsOf(new TaskId(job.id(), task.id()))
                                                            .isEmpty())
                            .count();
            Breach.unless(
                    job.results().size() == results,
                    () -> job.id() + " is done without all its results");
        }
    }

    /**
     * Follows an output back through what its maker really read. It does without recursion, since a
     * chain may be of any length.
     */
    private void trace(TaskId last, Digest output, Map<String, Digest> lineage) {
        Deque<Map.Entry<String, Digest>> next =
                new ArrayDeque<>(List.of(Map.entry(last.task(), output)));
        while (!next.isEmpty()) {
            Map.Entry<String, Digest> made = next.pop();
            next.addAll(
                    admit(new TaskId(last.job(), made.getKey()), made.getValue(), lineage)
                            .entrySet());
        }
    }

    /** Adds an output to a lineage, and returns those that it was made from unless it was there. */
    private Map<String, Digest> admit(TaskId task, Digest output, Map<String, Digest> lineage) {
        Digest other = lineage.put(task.task(), output);
        Breach.unless(
                other == null || other.equals(output),
                () ->
                        task.job()
                                + " descends from both "
                                + makers(task, requireNonNull(other))
                                + " and "
                                + makers(task, output));
        if (other == null) {
            List<Trial> makers = makers(task, output);
            Breach.unless(!makers.isEmpty(), () -> task + " has an output that no run of it made");
            requireVote(task, output);
            // An empty output is the same whatever was read, and so belongs to every lineage.
            if (makers.get(0).behaviour().output() != Programs.Output.EMPTY) {
                return makers.get(0).read();
            }
        }
        return Map.of();
    }

    private void requireVote(TaskId task, Digest output) {
        if (task(task).isReplicated()) {
            Collection<List<Trial>> polls =
                    makers(task, output).stream()
                            .collect(
                                    Collectors.groupingBy(
                                            each ->
                                                    List.of(
                                                            requireNonNull(each.attempt().poll()),
                                                            each.mode())))
                            .values();
            Breach.unless(
                    polls.stream().anyMatch(agreeing -> agreeing.size() > 1),
                    () -> task + " passes on an output that won no vote");
        }
    }

    private List<Trial> gangOf(Trial member) {
        return trials(member.task()).stream()
                .filter(each -> each.assignment().equals(member.assignment()))
                .toList();
    }

    private List<Trial> makers(TaskId task, Digest output) {
        return trials(task).stream()
                .filter(trial -> trial.hasSucceeded() && trial.output().digest().equals(output))
                .toList();
    }

    private void requireCopies(Digest digest, ClusterView status, String what) {
        long copies =
                world.nodes.values().stream().filter(node -> node.disk.hasSynced(digest)).count();
        long due = hampered.contains(digest) ? 1 : copiesDue(status);
        Breach.unless(
                copies >= due,
                () -> what + " counts as safe while it is synced on " + copies + " nodes");
    }

    private static long copiesDue(ClusterView status) {
        return status.nodes().stream()
                                .filter(node -> node.joined() && node.closedBecause() == null)
                                .count()
                        >= 2
                ? 2
                : 1;
    }
}
