package org.orrery.formats.files.kinds;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.job.JobReader;
import org.orrery.formats.files.internal.job.Replay;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Places;

/** A valid job file: the job, the files that it ships, and where each task was written. */
public final class JobFile implements UserFile {
    private static final int MAX_REPLAY_SCALE = 1000;

    private final Job job;
    private final Map<String, Path> files;
    private final Places tasks;
    private final @Nullable Origin origin;

    JobFile(JobReader.Result read, @Nullable Origin origin) {
        this.origin = origin;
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

    /**
     * The same, for a file that has come from another machine. Not even a parameter may name a path
     * outside its folder.
     */
    public static JobFile readConfined(Path file, Map<String, String> overrides) throws BadInput {
        return of(Document.read(file).confined(), overrides);
    }

    static JobFile of(Document document, Map<String, String> overrides) throws BadInput {
        return new JobFile(JobReader.read(document, overrides), document.origin().orElse(null));
    }

    /**
     * The job, with {@code each} expanded and its files not yet packed. Tasks keep the file's
     * order, except that a task is moved up to precede the first one that reads it.
     */
    public Job job() {
        return job;
    }

    @Override
    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    /**
     * This job with stand-ins for its programs, which take its stated times and write its stated
     * sizes.
     *
     * @param scale what those are multiplied by
     */
    public JobFile replayed(double scale) throws BadInput {
        if (!(scale > 0 && scale <= MAX_REPLAY_SCALE)) {
            throw new BadInput(
                    "a replay's scale must be a number above 0 and up to "
                            + MAX_REPLAY_SCALE
                            + ", as in 0.01 for a hundredth");
        }
        if (!isTimed()) {
            throw tasks.start()
                    .refusal("no task has a recorded time, so there is nothing to replay");
        }
        Job replay = Replay.of(job, origin == null ? Map.of() : origin.unreadBytes(), scale);
        return new JobFile(new JobReader.Result(replay, Map.of(), tasks), origin);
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
        if (origin != null && job.tasks().get(0).modes().get(0).command().isEmpty()) {

            throw tasks.start()
                    .refusal(
                            origin.format()
                                    + " holds no programs, so this job can be planned but not run; "
                                    + (isTimed()
                                            ? "--replay SCALE runs stand-ins with its recorded times and sizes, and "
                                            : "")
                                    + "'convert' writes a job file, in which each task can be given a 'run'");
        }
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

    /**
     * The job with its files. One that cannot be read is refused at the first task that ships it.
     */
    public Job packed(Packer packer) throws BadInput, InterruptedIOException {
        Map<String, Content> shipped = new HashMap<>();
        for (Map.Entry<String, Path> source : files.entrySet()) {
            try {
                shipped.put(source.getKey(), packer.pack(source.getKey(), source.getValue()));
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                throw refusal(
                        firstUser(source.getKey()),
                        "cannot ship " + source.getKey() + ": " + FileFaults.cause(e));
            }
        }
        return job.withFiles(shipped);
    }

    /** Refuses the job unless the heap has room for so many more bytes, to do something with it. */
    public void requireHeap(long bytes) throws BadInput {
        new Heap().claim(bytes, tasks.start());
    }

    /** An error placed where the task was written. */
    public BadInput refusal(String taskId, String cause) {
        return tasks.of(taskId).refusal(cause);
    }

    private boolean isTimed() {
        return job.tasks().stream().anyMatch(task -> task.modes().get(0).seconds() != null);
    }

    private String firstUser(String file) {
        return job.tasks().stream()
                .filter(task -> task.modes().stream().anyMatch(mode -> mode.files().contains(file)))
                .findFirst()
                .orElseThrow()
                .id();
    }

    /** Makes a tree of a file or folder. */
    public interface Packer {
        /** {@code name} is its path in a task's folder. */
        Content pack(String name, Path source) throws IOException;
    }
}
