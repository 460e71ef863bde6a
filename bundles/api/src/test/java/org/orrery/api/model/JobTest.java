package org.orrery.api.model;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.Test;

/** A job that comes over the HTTP API has passed no reader of files, so the model guards itself. */
public class JobTest {
    private static final Mode PLAIN = mode(null, List.of());

    @Test
    public void noPathLeadsOutside() {
        for (String path : List.of("..", "../a", "a/../../b", "/a", "", ".", "a/", "a//b", "a\0")) {
            assertOutside(() -> new Input("a", path, 0));
            assertOutside(() -> mode(null, List.of(path)));
            assertOutside(() -> mode(path, List.of()));
            assertOutside(
                    () -> job(List.of()).withFiles(Map.of(path, new Content(Digest.NONE, 0))));
        }
    }

    @Test
    public void dotsMayBePartOfAName() {
        assertThat(new Input("a", "..a/.b/c../...", 0).file()).isEqualTo("..a/.b/c../...");
    }

    @Test
    public void tasksEdgesAndModesAreLimited() {
        Task wide = task(nCopies(50_000, new Input("a", null, 0)), List.of(PLAIN));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> job(nCopies(Job.MAX_TASKS + 1, wide)))
                .withMessage("a job may have 1000000 tasks at most");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> job(nCopies(101, wide)))
                .withMessage("a job may have 5000000 edges at most");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> task(List.of(), nCopies(65, PLAIN)))
                .withMessage("task t has more than 64 modes");
    }

    private static void assertOutside(ThrowingCallable making) {
        assertThatIllegalArgumentException()
                .isThrownBy(making)
                .withMessageEndingWith("stays inside its folder");
    }

    private static Mode mode(@Nullable String bitstream, List<String> files) {
        return new Mode(
                null,
                1,
                1,
                bitstream,
                List.of(),
                files,
                List.of(),
                Resources.ONE_SLOT,
                null,
                Map.of(),
                0);
    }

    private static Task task(List<Input> inputs, List<Mode> modes) {
        return new Task("t", null, inputs, modes, List.of(), Map.of(), 0, null, false);
    }

    private static Job job(List<Task> tasks) {
        return new Job("j", Priority.MEDIUM, null, Map.of(), tasks, Map.of());
    }
}
