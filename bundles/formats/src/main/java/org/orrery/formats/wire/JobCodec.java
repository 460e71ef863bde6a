package org.orrery.formats.wire;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Task;

/** A job's definition as a blob. Equal jobs give equal bytes, so each crosses to a node once. */
public final class JobCodec {
    private static final int FORMAT = 1;

    private JobCodec() {}

    /** The blob for a job. */
    public static byte[] encode(Job job) {
        return Json.bytes(new Document(FORMAT, new Packed(job)));
    }

    /** Reads a job, and closes the stream. */
    public static Job decode(InputStream bytes) throws IOException {
        Document document = Json.read(bytes, Document.class);
        if (document.format() != FORMAT || document.job() == null) {
            throw new Json.Malformed("it is not a job definition in format " + FORMAT, null);
        }
        return document.job().job;
    }

    record Document(int format, @Nullable Packed job) {}

    record Lines(
            String name,
            Priority priority,
            @Nullable Double deadlineSeconds,
            Map<String, String> params,
            List<TaskLine> tasks,
            Map<String, Content> files) {}

    /**
     * Converts within Jackson's reading, so that a job which the model refuses is told as
     * malformed.
     */
    static final class Packed {
        private final Job job;

        Packed(Job job) {
            this.job = job;
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Packed of(Lines lines) {
            List<Task> tasks = new ArrayList<>();
            TaskLine.Like last = TaskLine.Like.NOTHING;
            for (TaskLine line : lines.tasks()) {
                Task task = line.after(last);
                tasks.add(task);
                last = TaskLine.Like.of(task);
            }
            return new Packed(
                    new Job(
                            lines.name(),
                            lines.priority(),
                            lines.deadlineSeconds(),
                            lines.params(),
                            tasks,
                            lines.files()));
        }

        @JsonValue
        Lines lines() {
            List<TaskLine> lines = new ArrayList<>();
            TaskLine.Like last = TaskLine.Like.NOTHING;
            for (Task task : job.tasks()) {
                lines.add(TaskLine.of(task, last));
                last = TaskLine.Like.of(task);
            }
            return new Lines(
                    job.name(),
                    job.priority(),
                    job.deadlineSeconds(),
                    job.params(),
                    lines,
                    job.files());
        }
    }
}
