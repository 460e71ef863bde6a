package org.orrery.commands.internal.options;

import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.store.Parcel;

/** A job with its files hashed, and the parcels that hold them. */
public record PackedJob(Job job, List<Parcel> parcels) {
    // What each comes to in a job's JSON, without its texts.
    private static final int JSON_BYTES_PER_MODE = 400;
    private static final int JSON_BYTES_PER_INPUT = 60;

    /** The JSON is written in pieces, joined, and copied as it is sent. */
    private static final int JSON_COPIES = 3;

    /** Reads every shipped file, so that a bad one is found before anything starts. */
    public static PackedJob of(JobFile file) throws BadInput, InterruptedIOException {
        file.requireHeap(
                JSON_COPIES * file.job().tasks().stream().mapToLong(PackedJob::jsonBytes).sum());
        List<Parcel> parcels = new ArrayList<>();
        Job job =
                file.packed(
                        (name, source) -> {
                            Parcel parcel = Parcel.of(name, source);
                            parcels.add(parcel);
                            return parcel.content();
                        });
        return new PackedJob(job, parcels);
    }

    /** The jobs of a mission, by application. */
    public static Map<String, PackedJob> of(MissionFile mission)
            throws BadInput, InterruptedIOException {
        Map<String, PackedJob> packed = new LinkedHashMap<>();
        for (Map.Entry<String, JobFile> job : mission.jobs().entrySet()) {
            packed.put(job.getKey(), of(job.getValue()));
        }
        return packed;
    }

    public static Map<String, Job> jobs(Map<String, PackedJob> packed) {
        return packed.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().job()));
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
}
