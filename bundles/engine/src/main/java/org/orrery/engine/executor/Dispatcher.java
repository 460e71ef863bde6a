package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.engine.executor.ExecutorEffect.Mount;

/**
 * Goes down a node's queue: asks for what each assignment lacks, and starts those that are ready.
 */
final class Dispatcher {
    /** Reasons in one report. The first in the queue are the ones that matter. */
    private static final int MAX_WAITS = 32;

    private final Supplies supplies;
    private final Handovers handovers;
    private final Map<String, Execution> executions;
    private final Holds holds = new Holds();

    Dispatcher(Supplies supplies, Handovers handovers, Map<String, Execution> executions) {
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
            if (assignment.recalled() || executions.containsKey(assignment.id())) {
                continue;
            }
            Member member = assignment.memberOn(node.id()).orElseThrow();
            Needs needs = new Needs(assignment, definition, recipes);
            if (recipes != null && needs.areMet() && unheld.covers(member.resources())) {
                free = free.minus(member.resources());
                unheld = unheld.minus(member.resources());
                holds.started();
                Double timeout = recipes.task(assignment).timeoutSeconds();
                executions.put(
                        assignment.id(),
                        new Execution(
                                assignment.id(),
                                member.resources(),
                                needs.read,
                                timeout,
                                nowNanos));
                effects.add(
                        new ExecutorEffect.Start(
                                assignment.id(), needs.mounts, recipes.launch(assignment, member)));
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
        supplies.endPass(map, nowNanos, effects);
        return waits;
    }

    /** What one assignment reads. Finding that out also asks for whatever is not here yet. */
    private final class Needs {
        private final List<Digest> read = new ArrayList<>();
        private final List<Mount> mounts = new ArrayList<>();
        private boolean inputsExist = true;
        private @Nullable String lack;

        Needs(
                Assignment assignment,
                AssignmentMap.Definition definition,
                @Nullable Recipes recipes) {
            for (Assignment.Source source : assignment.inputs()) {
                Digest output = outputOf(source);
                if (output == null) {
                    inputsExist = false;
                } else {
                    read.add(output);
                }
            }
            if (recipes == null) {
                lacks(new Cargo.Definition(definition.digest()), "the job's definition");
                return;
            }
            for (Cargo.Files files : recipes.files(assignment)) {
                mount(files, definition.holders(), "", "the job's files");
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
                if (output != null) {
                    Cargo.Files files = new Cargo.Files(output, input.file());
                    mount(
                            files,
                            source.holders(),
                            "in/" + input.from(),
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

        private void mount(Cargo.Files files, List<String> holders, String folder, String what) {
            mounts.add(new Mount(files, folder));
            if (!supplies.want(files, holders)) {
                lacks(files, what);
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
