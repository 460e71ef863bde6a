package org.orrery.commands.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.JobFile;
import org.orrery.formats.files.MissionFile;
import org.orrery.planning.Feasibility;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.store.Parcel;

/** A job with its files hashed, and the id that it is to have. */
final class Submission {
    private static final int MAX_NAME_LENGTH = 24;
    private static final int RANDOM_BYTES = 4;

    private static final int MOST_MISFITS = 10;

    // What each comes to in a job's JSON, without its texts.
    private static final int JSON_BYTES_PER_MODE = 400;
    private static final int JSON_BYTES_PER_INPUT = 60;

    /** The JSON is written in pieces, joined, and copied as it is sent. */
    private static final int JSON_COPIES = 3;

    private final JobFile file;
    private final String id;
    private final Job job;
    private final List<Parcel> parcels = new ArrayList<>();

    /**
     * Reads every shipped file, so that a bad one is found before anything starts.
     *
     * @param chosenId null for a new one
     */
    Submission(JobFile file, @Nullable String chosenId) throws BadInput, InterruptedIOException {
        this.file = file;
        file.requireHeap(
                JSON_COPIES * file.job().tasks().stream().mapToLong(Submission::jsonBytes).sum());
        Map<String, Content> shipped = new HashMap<>();
        for (Map.Entry<String, Path> source : file.files().entrySet()) {
            try {
                Parcel parcel = Parcel.of(source.getKey(), source.getValue());
                parcels.add(parcel);
                shipped.put(source.getKey(), parcel.content());
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                throw file.refusal(
                        firstUser(file.job(), source.getKey()),
                        "cannot ship " + source.getKey() + ": " + Text.cause(e));
            }
        }
        job = file.job().withFiles(shipped);
        id = chosenId != null ? chosenId : newId(job.name());
    }

    /** The jobs of a mission, by application. */
    static Map<String, Submission> of(MissionFile mission) throws BadInput, InterruptedIOException {
        Map<String, Submission> packed = new LinkedHashMap<>();
        for (Map.Entry<String, JobFile> job : mission.jobs().entrySet()) {
            packed.put(job.getKey(), new Submission(job.getValue(), null));
        }
        return packed;
    }

    static Map<String, Job> jobs(Map<String, Submission> packed) {
        return packed.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().job));
    }

    List<Parcel> parcels() {
        return parcels;
    }

    String id() {
        return id;
    }

    Job job() {
        return job;
    }

    JobSummary sendTo(ClusterClient cluster) throws IOException, InterruptedException {
        return cluster.submit(id, job, parcels);
    }

    /**
     * A warning for each mode that the cluster's members could not fill even if all were idle. It
     * is no refusal, since nodes and drivers come and go.
     */
    List<String> misfits(ClusterView cluster) {
        List<Node> members = cluster.nodes().stream().flatMap(Submission::offered).toList();
        Map<String, String> byCause = new LinkedHashMap<>();
        for (Task task : job.tasks()) {
            List<String> unfilled = Feasibility.unfilledModes(task, Restriction.NONE, members);
            String consequence =
                    unfilled.size() == task.modes().size()
                            ? "waits, since no node can take it"
                            : "cannot use one of its modes";
            unfilled.forEach(
                    why ->
                            byCause.computeIfAbsent(
                                    why,
                                    cause ->
                                            "warning: "
                                                    + file.refusal(
                                                                    task.id(),
                                                                    "task '%s' %s (%s)"
                                                                            .formatted(
                                                                                    task.id(),
                                                                                    consequence,
                                                                                    cause))
                                                            .getMessage()));
        }
        return byCause.values().stream().limit(MOST_MISFITS).toList();
    }

    private static Stream<Node> offered(NodeView node) {
        return Stream.concat(
                Stream.of(
                        new Node(node.id(), 1, node.offers(), node.labels(), node.devices(), null)),
                node.annexes().stream()
                        .map(
                                annex ->
                                        new Node(
                                                annex.id(),
                                                1,
                                                annex.offers(),
                                                annex.labels(),
                                                List.of(),
                                                annex.offers().slots() == 0
                                                        ? annex.closedBecause()
                                                        : null)));
    }

    /** Tasks share their texts while they are in the heap, but each has its own in the JSON. */
    private static long jsonBytes(Task task) {
        long bytes =
                length(task.env().keySet()) + length(task.env().values()) + length(task.nodes());
        for (Input input : task.inputs()) {
            bytes +=
                    JSON_BYTES_PER_INPUT
                            + input.from().length()
                            + Objects.toString(input.file()).length();
        }
        for (Mode mode : task.modes()) {
            bytes +=
                    JSON_BYTES_PER_MODE
                            + length(mode.command())
                            + length(mode.files())
                            + length(mode.needs())
                            + length(mode.secondsOn().keySet());
        }
        return bytes;
    }

    private static long length(Collection<String> texts) {
        return texts.stream().mapToLong(text -> text.length() + "\"\",".length()).sum();
    }

    private static String firstUser(Job job, String file) {
        return job.tasks().stream()
                .filter(task -> task.modes().stream().anyMatch(mode -> mode.files().contains(file)))
                .findFirst()
                .orElseThrow()
                .id();
    }

    /** The submitter makes the id, so that sending a job twice cannot make two. */
    private static String newId(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_]+", "-").replaceAll("^-|-$", "");
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        return (plain.isEmpty()
                        ? "job"
                        : plain.substring(0, Math.min(MAX_NAME_LENGTH, plain.length())))
                + "-"
                + HexFormat.of().formatHex(random);
    }
}
