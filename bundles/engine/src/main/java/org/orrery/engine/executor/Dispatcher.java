package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Asset;
import org.orrery.api.history.Attempt;
import org.orrery.api.history.JobRecord;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.engine.executor.ExecutorEffect.Mount;
import org.orrery.engine.history.History;

/**
 * Goes down a node's queue: asks for what each assignment lacks, and starts those that are ready.
 */
final class Dispatcher {
    /** Reasons in one report. The first in the queue are the ones that matter. */
    private static final int MAX_WAITS = 32;

    private final Diary diary;
    private final Supplies supplies;
    private final Handovers handovers;
    private final Map<String, Execution> executions;
    private final Holds holds = new Holds();

    Dispatcher(
            Diary diary,
            Supplies supplies,
            Handovers handovers,
            Map<String, Execution> executions) {
        this.diary = diary;
        this.supplies = supplies;
        this.handovers = handovers;
        this.executions = executions;
    }

    /** Makes one pass, and returns why assignments wait where only this node can know. */
    Map<String, String> dispatch(
            LocalMap map, Node node, long nowNanos, List<ExecutorEffect> effects) {
        Resources free = node.capacity();
        for (Execution execution : executions.values()) {
            free = free.minus(execution.heldResources());
        }
        Resources unheld = free;
        Map<String, String> waits = new HashMap<>();
        for (Assignment assignment : map.own()) {
            // Asking even for a started assignment keeps the definition for those that follow.
            AssignmentMap.Definition definition = map.definition(assignment.task().job());
            Recipes recipes = supplies.want(definition);
            Execution started = executions.get(assignment.id());
            if (started != null && recipes != null) {
                started.limitTo(recipes.task(assignment).timeoutSeconds());
            }
            if (started != null || !node.isOpen() || !mayStart(assignment, definition.job())) {
                continue;
            }
            Member member = assignment.memberOn(node.id()).orElseThrow();
            Needs needs = new Needs(assignment, definition, recipes);
            if (recipes != null && needs.areMet() && unheld.covers(member.resources())) {
                free = free.minus(member.resources());
                unheld = unheld.minus(member.resources());
                holds.started();
                effects.add(start(assignment, member, needs, recipes, nowNanos));
                continue;
            }
            // A ready assignment keeps its room for as long as it takes, or narrow ones would
            // starve
            // a wide one. The mapper moves those that fit in the meantime ahead of it.
            if (needs.areMet() || holds.keeps(assignment.id(), free.slots() > 0, nowNanos)) {
                unheld = unheld.minus(member.resources());
            }
            if (needs.lack != null && waits.size() < MAX_WAITS) {
                waits.put(assignment.id(), needs.lack);
            }
        }
        holds.endPass();
        return waits;
    }

    /**
     * The node may know better than its map that an assignment has run, or that its job is over.
     */
    private boolean mayStart(Assignment assignment, JobRecord job) {
        History history = diary.history();
        return !assignment.recalled()
                && history.job(job.id()).filter(known -> !known.supersedes(job)).isPresent()
                && history.find(Attempt.keyOf(assignment.id()), Attempt.class).isEmpty();
    }

    private ExecutorEffect start(
            Assignment assignment, Member member, Needs needs, Recipes recipes, long nowNanos) {
        Attempt attempt =
                new Attempt(
                        assignment.id(),
                        assignment.task(),
                        needs.job.round(),
                        assignment.attempt(),
                        assignment.mode(),
                        member,
                        needs.read,
                        0,
                        null);
        needs.whole.forEach(asset -> diary.hold(asset, nowNanos));
        diary.add(attempt, nowNanos);
        Execution execution =
                Execution.started(
                        attempt, needs.mounts.stream().map(Mount::files).toList(), nowNanos);
        execution.limitTo(recipes.task(assignment).timeoutSeconds());
        executions.put(assignment.id(), execution);
        return new ExecutorEffect.Start(attempt, needs.mounts, recipes.launch(assignment, member));
    }

    /** What one assignment reads. Finding that out also asks for whatever is not here yet. */
    private final class Needs {
        private final JobRecord job;
        private final List<Digest> read = new ArrayList<>();
        private final List<Mount> mounts = new ArrayList<>();
        private final List<Asset> whole = new ArrayList<>();
        private boolean inputsExist = true;
        private @Nullable String lack;

        Needs(
                Assignment assignment,
                AssignmentMap.Definition definition,
                @Nullable Recipes recipes) {
            job = definition.job();
            for (Assignment.Source source : assignment.inputs()) {
                Digest output = outputOf(source);
                if (output == null) {
                    inputsExist = false;
                } else {
                    read.add(output);
                }
            }
            Cargo document = new Cargo.Definition(job.definition());
            if (!supplies.has(document)) {
                lacks(document, "the job's definition");
            }
            if (recipes == null) {
                return;
            }
            whole.add(Asset.document(job.id(), job.definition()));
            for (Cargo.Files files : recipes.files(assignment)) {
                mount(
                        new Mount(files, ""),
                        Asset.files(job.id(), files.digest()),
                        definition.holders(),
                        "the job's files");
            }
            mountInputs(recipes.task(assignment), assignment.inputs());
        }

        boolean areMet() {
            return inputsExist && lack == null;
        }

        private void mountInputs(Task task, List<Assignment.Source> sources) {
            Map<String, Assignment.Source> byPredecessor = new HashMap<>();
            for (String predecessor : task.predecessors()) {
                byPredecessor.put(predecessor, sources.get(byPredecessor.size()));
            }
            for (Input input : task.inputs()) {
                Assignment.Source source = requireNonNull(byPredecessor.get(input.from()));
                Digest output = outputOf(source);
                if (output != null && !output.equals(Digest.NONE)) {
                    mount(
                            new Mount(new Cargo.Files(output, input.file()), "in/" + input.from()),
                            Asset.output(job.id(), output),
                            source.holders(),
                            "the output of " + input.from());
                }
            }
        }

        private @Nullable Digest outputOf(Assignment.Source source) {
            String maker = source.maker();
            if (maker == null) {
                return source.digest();
            }
            Execution local = executions.get(maker);
            return local != null ? local.output() : handovers.output(maker, source.holders());
        }

        private void mount(Mount mount, Asset asset, List<String> holders, String what) {
            mounts.add(mount);
            if (mount.files().only() == null) {
                whole.add(asset);
            }
            if (!supplies.want(mount.files(), asset, holders)) {
                lacks(mount.files(), what);
            }
        }

        private void lacks(Cargo cargo, String what) {
            Optional<String> trouble = supplies.trouble(cargo);
            if (trouble.isPresent()) {
                lack = "cannot fetch " + what + ": " + trouble.get();
            } else if (lack == null) {
                lack = "fetching " + what;
            }
        }
    }
}
