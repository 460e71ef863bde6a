package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.adapter.process.internal.Attempts.PATIENCE;
import static org.orrery.adapter.process.internal.Attempts.launch;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Resources;

public class StartTest {
    @Rule public final Attempts attempts = new Attempts();

    @Test
    public void aProgramRunsInItsFolderWithNoInputAndNoStrayFiles() throws Exception {
        Handle handle = attempts.sh("cat; pwd -P; ls /proc/$$/fd; echo oops >&2; exit 3");

        assertThat(attempts.end(handle)).hasValue(3);
        assertThat(handle.stdout()).hasContent(handle.work().toRealPath() + "\n0\n1\n2\n");
        assertThat(handle.stderr()).hasContent("oops\n");
    }

    @Test
    public void aSignalGivesItsNumberPlus128() throws Exception {
        Handle handle = attempts.sh("kill -TERM $$");

        assertThat(attempts.end(handle)).hasValue(143);
        assertThat(handle.stderr()).doesNotExist();
    }

    @Test
    public void signallingItsOwnGroupCostsAProgramNeitherStatusNorLog() throws Exception {
        Handle handle = attempts.sh("trap '' TERM; echo one; kill 0; echo two; exit 4");

        assertThat(attempts.end(handle)).hasValue(4);
        assertThat(handle.stdout()).hasContent("one\ntwo\n");
    }

    @Test
    public void argumentsStayAsGiven() throws Exception {
        Handle handle =
                attempts.start(
                        Map.of(), "printf", "[%s]", "", "a b", "$HOME ${V0}", "*", "'\"\\", "é\n");

        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(Files.readString(handle.stdout()))
                .isEqualTo("[][a b][$HOME ${V0}][*]['\"\\][é\n]");
    }

    @Test
    public void theEnvironmentIsTheNodesLessItsOwnPlusTheLaunchs() throws Exception {
        Map<String, String> node =
                Map.of(
                        "KEPT",
                        "1",
                        "LOG",
                        "node",
                        "ORRERY_KEY",
                        "2",
                        "KARAF_BASE",
                        "3",
                        "OLDPWD",
                        "/");
        String text = " a  '${V0}' \\n # é\n";

        assertThat(environment(node, Map.of("ORRERY_TASK", "t", "LOG", text, "PATH", "/nowhere")))
                .containsExactlyInAnyOrder(
                        "KEPT=1", "ORRERY_TASK=t", "LOG=" + text, "PATH=/nowhere");
    }

    @Test
    public void aVariableThatAShellWouldAlterOrRefuseArrivesAsItIs() throws Exception {
        for (String name :
                List.of("-odd.name", "IFS", "OPTIND", "PPID", "orrery_signals", "1st", "é")) {
            assertThat(environment(Map.of("KEPT", "1"), Map.of(name, "x")))
                    .containsExactlyInAnyOrder("KEPT=1", name + "=x");
            assertThat(environment(Map.of(name, "x"), Map.of())).containsExactly(name + "=x");
        }
    }

    @Test
    public void aProgramIsFoundOnTheTasksPathWhateverItsName() throws Exception {
        Path bin = attempts.newFolder().toPath();
        for (String name : new String[] {"echo", "exit", "a=b", "-i"}) {
            Files.writeString(bin.resolve(name), "#!/bin/sh\necho \"mine $1\"\n");
            Files.setPosixFilePermissions(
                    bin.resolve(name), PosixFilePermissions.fromString("rwx------"));

            Handle handle = attempts.start(Map.of("PATH", bin.toString()), name, "7");

            assertThat(attempts.end(handle)).as(name).hasValue(0);
            assertThat(handle.stdout()).hasContent("mine 7");
        }
    }

    @Test
    public void aMissingProgramGives127() throws Exception {
        Handle handle = attempts.start(Map.of(), "./no-such-program");

        assertThat(attempts.end(handle)).hasValue(127);
        assertThat(handle.stderr())
                .content()
                .contains("./no-such-program")
                .containsAnyOf("not found", "No such file");
    }

    @Test
    public void aFileWithoutARunBitGives126() throws Exception {
        Handle handle = attempts.start(Map.of(), attempts.newFile("plain.sh").getPath());

        assertThat(attempts.end(handle)).hasValue(126);
        assertThat(handle.stderr()).content().contains("plain.sh", "Permission denied");
    }

    @Test
    public void whatNoProcessCouldBeGivenIsRefused() {
        assertRefused("the command is empty", Map.of());
        assertRefused("NUL", Map.of(), "echo", "a\0");
        assertRefused("the variable A holds a NUL", Map.of("A", "\0"), "true");
        assertRefused("'A=B' cannot name", Map.of("A=B", ""), "true");
    }

    @Test
    public void argumentsThatAreTooLongGive126() throws Exception {
        Handle handle = attempts.start(Map.of(), "/bin/echo", "a".repeat(8 << 20));

        assertThat(attempts.end(handle)).hasValue(126);
        assertThat(handle.stderr()).content().contains("too long");
    }

    @Test
    public void resourcesAreTheMachines() {
        OperatingSystemMXBean system =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

        Resources resources = attempts.adapter.resources();

        assertThat(resources.slots()).isEqualTo(system.getAvailableProcessors());
        // In a container, the JVM tells the container's share.
        assertThat(resources.memoryBytes()).isBetween(system.getTotalMemorySize(), 1L << 44);
    }

    /** What a program is given, but for the name of its folder. */
    private List<String> environment(Map<String, String> node, Map<String, String> added)
            throws Exception {
        Handle handle = attempts.newHandle();
        Spawner spawner =
                new Spawner(
                        node,
                        work -> {
                            throw new RejectedExecutionException();
                        });
        Supervisor shell =
                spawner.spawn(handle, launch(added, "/usr/bin/env", "-0"), 4096, Wrapper.NONE);

        assertThat(shell.awaitEnd(PATIENCE)).isTrue();
        List<String> variables =
                new ArrayList<>(List.of(Files.readString(handle.stdout()).split("\0")));
        assertThat(variables.remove("PWD=" + handle.work())).isTrue();
        return variables;
    }

    private void assertRefused(String cause, Map<String, String> environment, String... command) {
        assertThatIOException()
                .isThrownBy(() -> attempts.start(environment, command))
                .withMessageContaining(cause);
    }
}
