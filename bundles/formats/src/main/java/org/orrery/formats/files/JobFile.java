package org.orrery.formats.files;

import java.nio.file.Path;
import java.util.Map;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.Heap;
import org.orrery.formats.files.internal.JobReader;
import org.orrery.formats.files.internal.Places;

/** A valid job file: the job, the files that it ships, and where each task was written. */
public final class JobFile implements UserFile {
    private final Job job;
    private final Map<String, Path> files;
    private final Places tasks;

    JobFile(JobReader.Result read) {
        job = read.job();
        files = read.files();
        tasks = read.tasks();
    }

    /**
     * Reads a job file.
     *
     * @param overrides values for declared parameters, from {@code --set}
     */
    public static JobFile read(Path file, Map<String, String> overrides) throws BadInput {
        return of(Document.read(file), overrides);
    }

    static JobFile of(Document document, Map<String, String> overrides) throws BadInput {
        return new JobFile(JobReader.read(document, overrides));
    }

    /**
     * The job, with {@code each} expanded and its files not yet packed. Tasks keep the file's
     * order, except that a task is moved up to precede the first one that reads it.
     */
    public Job job() {
        return job;
    }

    /** The real path of each file or folder to ship, by its path in a task's folder. */
    public Map<String, Path> files() {
        return files;
    }

    /**
     * Refuses a job that can only be planned, because a task has no {@code run} or an FPGA no
     * bitstream.
     */
    public void requireRunnable() throws BadInput {
        for (Task task : job.tasks()) {
            for (Mode mode : task.modes()) {
                boolean lacksBitstream = mode.fpgas() > 0 && mode.bitstream() == null;
                if (mode.command().isEmpty() || lacksBitstream) {
                    throw refusal(
                            task.id(),
                            "task '%s' has no '%s'%s, so this job can be planned but not run"
                                    .formatted(
                                            task.id(),
                                            lacksBitstream ? "bitstream" : "run",
                                            mode.name() == null ? "" : " in mode " + mode.name()));
                }
            }
        }
    }

    /** Refuses the job unless the heap has room for so many more bytes, to do something with it. */
    public void requireHeap(long bytes) throws BadInput {
        new Heap().claim(bytes, tasks.start());
    }

    /** An error placed where the task was written. */
    public BadInput refusal(String taskId, String cause) {
        return tasks.of(taskId).refusal(cause);
    }
}
