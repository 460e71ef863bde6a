package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.UserFile;

/** A scratch folder in which tests write files and read them as a user would. */
public final class Workspace extends TemporaryFolder {
    Path path(String name) {
        return getRoot().toPath().resolve(name);
    }

    Path write(String name, String text) throws IOException {
        Path file = path(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    JobFile jobFile(String yaml, Map<String, String> overrides) throws IOException, BadInput {
        return JobFile.read(write("job.yaml", yaml), overrides);
    }

    Job job(String yaml) throws IOException, BadInput {
        return jobFile(yaml, Map.of()).job();
    }

    /** Why a job is refused, without the file's name: {@code LINE:COLUMN: cause}. */
    String refusal(String yaml) throws IOException {
        return refusal(yaml, Map.of());
    }

    String refusal(String yaml, Map<String, String> overrides) throws IOException {
        return refusal(write("job.yaml", yaml), overrides);
    }

    String refusal(Path file, Map<String, String> overrides) {
        String message =
                assertThrows(BadInput.class, () -> UserFile.read(file, overrides)).getMessage();
        assertThat(message).startsWith(file + ":").doesNotContain("\n");
        return message.substring(file.toString().length() + 1);
    }

    /** Why a job of one task is refused, if that task has {@code line} as the file's third. */
    String refusalOfTaskWith(String line) throws IOException {
        return refusal("tasks:\n- id: a\n  " + line + "\n");
    }

    static List<String> ids(Job job) {
        return job.tasks().stream().map(Task::id).toList();
    }

    static Mode mode(Job job, int index) {
        return job.tasks().get(index).modes().get(0);
    }
}
