package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.engine.estimate.Kinds;
import org.orrery.engine.mission.Urgency;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Ruling;

/** The mapper's record of one round of an open job. */
final class JobRun {
    final String id;
    final JobRecord record;
    final Job definition;
    final long heapBytes;
    final Batch batch;

    /** Its definition and its shipped files, with the name that a user knows each by. */
    final Map<Asset, String> supplies = new LinkedHashMap<>();

    /** The accepted outputs of its results. */
    final Set<Asset> results = new LinkedHashSet<>();

    /** The successes that are news to this mapper, and have yet to be learnt from. */
    final Set<String> lessons = new HashSet<>();

    /** The gangs that have started, by assignment. */
    final Map<String, Gang> gangs = new HashMap<>();

    /** Why mappers have taken assignments away, by assignment. */
    final Map<String, Ruling> rulings = new HashMap<>();

    /** The replicas that this mapper has set down to their nodes' credit or blame. */
    final Set<String> countedVotes = new HashSet<>();

    /** A supply that is out of reach. No task is planned meanwhile. */
    @Nullable Asset lacking;

    /**
     * Whether a task is open only because its output is gone, so that any news may close it again.
     */
    boolean hasGaps;

    boolean hasBegun;

    private final List<TaskRun> tasks = new ArrayList<>();
    private final Map<String, TaskRun> tasksById = new HashMap<>();
    private final Map<Verdict, Integer> tasksByVerdict = new EnumMap<>(Verdict.class);
    private @Nullable Kinds kinds;
    private Urgency urgency;
    private long revision;
    private @Nullable Long reviewAtNanos;

    /** A job that a user submitted. */
    JobRun(JobRecord record, Job definition) {
        this(record, definition, definition, Batch.NONE);
    }

    /** A mission's run of the job {@code template}. */
    JobRun(JobRecord record, Job template, Batch batch, @Nullable Double deadlineSeconds) {
        this(record, template, batch.fill(template, record.priority(), deadlineSeconds), batch);
    }

    private JobRun(JobRecord record, Job template, Job definition, Batch batch) {
        this.batch = batch;
        this.urgency = new Urgency(definition.priority(), definition.deadlineSeconds());
        this.id = record.id();
        this.record = record;
        this.definition = definition;
        this.heapBytes = Admission.heapBytes(definition);
        supplies.putAll(suppliesOf(record, template));
        for (Task task : definition.tasks()) {
            TaskRun run = new TaskRun(this, tasks.size(), task);
            run.predecessors.forEach(predecessor -> predecessor.successors.add(run));
            tasks.add(run);
            tasksById.put(task.id(), run);
        }
        tasksByVerdict.put(Verdict.OPEN, tasks.size());
    }

    static Map<Asset, String> suppliesOf(JobRecord record, Job definition) {
        Map<Asset, String> supplies = new LinkedHashMap<>();
        supplies.put(
                Asset.document(record.supplier(), record.definition()), "the job's definition");
        new TreeMap<>(definition.files())
                .forEach(
                        (path, files) ->
                                supplies.put(
                                        Asset.files(record.supplier(), files.digest()),
                                        "the job's file " + path));
        return supplies;
    }

    /** Whether its tasks may be given an asset. */
    boolean uses(Asset asset) {
        return asset.owner().equals(id)
                || supplies.containsKey(asset)
                || batch.items().containsKey(asset);
    }

    /**
     * What it cannot go on without: its supplies, and its items until each task that reads them is
     * done.
     */
    Stream<Asset> needs() {
        boolean readsItems =
                !batch.items().isEmpty()
                        && tasks.stream()
                                .anyMatch(task -> task.predecessors.isEmpty() && task.isOpen());
        return Stream.concat(
                supplies.keySet().stream(),
                readsItems ? batch.items().keySet().stream() : Stream.empty());
    }

    /** Says whether that is a change. */
    boolean setUrgency(Urgency next) {
        boolean isChange = !urgency.equals(next);
        urgency = next;
        return isChange;
    }

    /** Its definition, with the priority and the deadline that it has now. */
    Job asPlanned() {
        return record.run() == null
                ? definition
                : new Job(
                        definition.name(),
                        urgency.priority(),
                        urgency.deadlineSeconds(),
                        definition.params(),
                        definition.tasks(),
                        definition.files());
    }

    /** Whether this is the run of a job that has this record. */
    boolean isOf(JobRecord other) {
        return other.isOpen()
                && other.round() == record.round()
                && other.definition().equals(record.definition());
    }

    TaskRun task(String task) {
        return find(task).orElseThrow();
    }

    Optional<TaskRun> find(String task) {
        return Optional.ofNullable(tasksById.get(task));
    }

    /**
     * The task that an attempt is of. Two sides of a partition may have given one id to different
     * jobs.
     */
    Optional<TaskRun> taskOf(Attempt attempt) {
        return find(attempt.task().task())
                .filter(
                        task ->
                                attempt.read().size() == task.predecessors.size()
                                        && attempt.mode() < task.task.modes().size());
    }

    /** Each after its predecessors. */
    List<TaskRun> tasks() {
        return tasks;
    }

    Kinds kinds() {
        if (kinds == null) {
            kinds = new Kinds(definition);
        }
        return kinds;
    }

    int count(Verdict verdict) {
        return tasksByVerdict.getOrDefault(verdict, 0);
    }

    void recount(Verdict from, Verdict to) {
        tasksByVerdict.merge(from, -1, Integer::sum);
        tasksByVerdict.merge(to, 1, Integer::sum);
        revision++;
    }

    /** Rises whenever a task is judged anew. */
    long revision() {
        return revision;
    }

    /** Has the whole job reviewed at this time, if not before. */
    void reviewBy(long atNanos) {
        if (reviewAtNanos == null || atNanos - reviewAtNanos < 0) {
            reviewAtNanos = atNanos;
        }
    }

    /** Whether a review is due. True once for each. */
    boolean takeReview(long nowNanos) {
        boolean isDue = reviewAtNanos != null && nowNanos - reviewAtNanos >= 0;
        if (isDue) {
            reviewAtNanos = null;
        }
        return isDue;
    }

    /** The accepted outputs that are results, or that an open task reads. */
    Set<Asset> unspent() {
        return tasks.stream()
                .filter(
                        task ->
                                task.accepted != null
                                        && (task.isResult()
                                                || task.successors.stream()
                                                        .anyMatch(TaskRun::isOpen)))
                .map(TaskRun::output)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
