package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.orrery.adapter.process.internal.Attempts.ENDLESS;
import static org.orrery.adapter.process.internal.Attempts.HOLD;
import static org.orrery.adapter.process.internal.Attempts.PATIENCE;
import static org.orrery.adapter.process.internal.Attempts.pid;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;
import org.orrery.api.adapter.Handle;

public class WrapperTest {
    @Rule public final Attempts attempts = new Attempts();
    @Rule public final Timeout hang = Timeout.seconds(2 * PATIENCE.toSeconds());

    @Test
    public void aWrapperStandsAroundTheProgram() throws Exception {
        wrapInScript("echo \"before $1\"; shift; \"$@\"; s=$?; echo after; exit $s", "'a b'");

        Handle handle = attempts.sh("cat; pwd -P; ls /proc/$$/fd; echo oops >&2; exit 3");

        assertThat(attempts.end(handle)).hasValue(3);
        assertThat(handle.stdout())
                .hasContent("before a b\n" + handle.work().toRealPath() + "\n0\n1\n2\nafter");
        assertThat(handle.stderr()).hasContent("oops");
    }

    @Test
    public void theTasksVariablesReachTheProgramAlone() throws Exception {
        wrapInScript("echo \"${KEY-unset} $*\" >seen; exec \"$@\"", "");

        Handle handle = attempts.start(Map.of("KEY", "secret"), "env");

        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(handle.stdout()).content().contains("KEY=secret").doesNotContain("ORRERY_WORK");
        assertThat(handle.folder().resolve("seen"))
                .content()
                .startsWith("unset ")
                .doesNotContain("secret");
    }

    @Test
    public void aStopSparesTheWrapper() throws Exception {
        wrapInScript("exec env --default-signal sh -c '\"$@\"; echo \"after $?\"' sh \"$@\"", "");
        Handle handle = attempts.sh("trap 'exit 7' TERM; echo $$ >main\n" + HOLD);
        pid(handle, "main");

        attempts.adapter.stop(handle, ENDLESS);

        assertThat(handle.stdout()).hasContent("after 7");
    }

    @Test
    public void aMissingProgramIsStillTheTasksFailure() throws Exception {
        attempts.wrapIn("nice");

        assertThat(attempts.end(attempts.start(Map.of(), "./no-such-program"))).hasValue(127);
    }

    @Test
    public void aWrapperThatDoesNotStartTheProgramIsTheNodesFailure() {
        assertRefused("/no/such/wrapper", "No such file");
        assertRefused("sh -c 'echo not today >&2'", ": not today");
        assertRefused("true", "the wrapper \"true\" did not start the program");
        assertRefused("env -i", "it must pass its environment on");
        assertRefused("sh -c 'exec \"$@\" 4>&-' sh", "it must leave descriptor 4 open");
    }

    @Test
    public void aChangeAppliesToTheNextAttempt() throws Exception {
        assertRefused("false", "false");

        attempts.wrapIn(" ");

        assertThat(attempts.end(attempts.sh("true"))).hasValue(0);
    }

    private void wrapInScript(String script, String arguments) throws IOException {
        Path file = Files.writeString(attempts.newFile("my wrapper").toPath(), script);
        attempts.wrapIn("sh '" + file + "' " + arguments);
    }

    private void assertRefused(String wrapper, String cause) {
        attempts.wrapIn(wrapper);
        assertThatExceptionOfType(FileSystemException.class)
                .isThrownBy(() -> attempts.sh("true"))
                .withMessageContaining(cause);
    }
}
