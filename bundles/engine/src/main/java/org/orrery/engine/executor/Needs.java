package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Task;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Portion;
import org.orrery.protocol.mission.Run;

/** What one assignment reads. Finding that out also asks for whatever is not here yet. */
final class Needs {
    /** The outputs of its predecessors. */
    final List<Digest> read = new ArrayList<>();

    final List<ExecutorEffect.Mount> mounts = new ArrayList<>();

    /** Null unless it is a first task of a run that reads a buffer. */
    ExecutorEffect.@Nullable Helping helping;

    /** The assets of which all will be in the store. */
    final List<Asset> whole = new ArrayList<>();

    private final String job;
    private final Supplies supplies;
    private final Function<Assignment.Source, @Nullable Digest> outputs;
    private boolean inputsExist = true;
    private @Nullable String lack;

    /**
     * Looks at an assignment.
     *
     * @param recipes null until the job's definition has been read
     * @param outputs what a source has turned out to be, if this node knows
     */
    Needs(
            Assignment assignment,
            AssignmentMap.Definition definition,
            @Nullable Recipes recipes,
            Supplies supplies,
            Function<Assignment.Source, @Nullable Digest> outputs) {
        this.job = definition.job().id();
        this.supplies = supplies;
        this.outputs = outputs;
        for (Assignment.Source source : assignment.inputs()) {
            Digest output = outputs.apply(source);
            if (output == null) {
                inputsExist = false;
            } else {
                read.add(output);
            }
        }
        Cargo document = new Cargo.Definition(definition.job().definition());
        if (!supplies.has(document)) {
            lacks(document, "the job's definition");
        }
        if (recipes == null) {
            return;
        }
        String supplier = definition.job().supplier();
        whole.add(Asset.document(supplier, document.digest()));
        for (Cargo.Files files : recipes.files(assignment)) {
            mounts.add(new ExecutorEffect.Mount(files, ""));
            want(
                    files,
                    Asset.files(supplier, files.digest()),
                    definition.holders(),
                    "the job's files");
        }
        mountInputs(recipes.task(assignment), assignment.inputs());
        Run run = definition.job().run();
        if (run != null && run.buffer() != null && recipes.task(assignment).inputs().isEmpty()) {
            helping = serve("in/" + run.buffer(), assignment.items());
        }
        Assignment.Source checkpoint = assignment.checkpoint();
        if (checkpoint != null) {
            Digest tree = requireNonNull(checkpoint.digest());
            want(
                    new Cargo.Files(tree, null),
                    Asset.checkpoint(job, tree),
                    checkpoint.holders(),
                    "its checkpoint");
        }
    }

    /** Whether all its predecessors have ended, as far as this node knows. */
    boolean doInputsExist() {
        return inputsExist;
    }

    boolean areMet() {
        return inputsExist && lack == null;
    }

    /** All that is to be copied into its folder. */
    List<Cargo.Files> copied() {
        return Stream.concat(
                        mounts.stream().map(ExecutorEffect.Mount::files),
                        helping == null ? Stream.empty() : helping.sources().stream())
                .toList();
    }

    /** What exists but is not here yet, in words. */
    Optional<String> lack() {
        return Optional.ofNullable(lack);
    }

    private void mountInputs(Task task, List<Assignment.Source> sources) {
        Map<String, Assignment.Source> byPredecessor = new HashMap<>();
        for (String predecessor : task.predecessors()) {
            byPredecessor.put(predecessor, sources.get(byPredecessor.size()));
        }
        for (Input input : task.inputs()) {
            Assignment.Source source = requireNonNull(byPredecessor.get(input.from()));
            Digest output = outputs.apply(source);
            if (output != null && !output.equals(Digest.NONE)) {
                Cargo.Files files = new Cargo.Files(output, input.file());
                mounts.add(new ExecutorEffect.Mount(files, "in/" + input.from()));
                want(
                        files,
                        Asset.output(job, output),
                        source.holders(),
                        "the output of " + input.from());
            }
        }
    }

    /** Only the items that it reads cross to this node, even if their lot has more. */
    private ExecutorEffect.Helping serve(String folder, List<Portion> portions) {
        List<Cargo.Files> sources = new ArrayList<>();
        for (Portion portion : portions) {
            Digest tree = portion.asset().digest();
            List<Cargo.Files> parts =
                    portion.isWhole()
                            ? List.of(new Cargo.Files(tree, null))
                            : portion.items().stream()
                                    .map(item -> new Cargo.Files(tree, item.path()))
                                    .toList();
            parts.forEach(files -> want(files, portion.asset(), portion.holders(), "its items"));
            sources.addAll(parts);
        }
        return new ExecutorEffect.Helping(
                folder,
                portions.stream().flatMap(portion -> portion.items().stream()).toList(),
                sources);
    }

    private void want(Cargo.Files files, Asset asset, List<String> holders, String what) {
        if (files.only() == null) {
            whole.add(asset);
        }
        if (!supplies.want(files, asset, holders)) {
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
