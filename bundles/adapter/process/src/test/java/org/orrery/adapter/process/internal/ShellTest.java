package org.orrery.adapter.process.internal;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.adapter.process.internal.Attempts.PATIENCE;
import static org.orrery.adapter.process.internal.Attempts.eventually;
import static org.orrery.adapter.process.internal.Attempts.isRunning;
import static org.orrery.adapter.process.internal.Attempts.launch;
import static org.orrery.adapter.process.internal.Attempts.pid;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Handle;

/**
 * One supervisor that serves attempt after attempt. Its kennel does no rounds, so time plays no
 * part.
 */
public class ShellTest {
    private static final int LIMIT_BYTES = 4096;

    @Rule public final Attempts attempts = new Attempts();

    private final Spawner spawner = new Spawner(System.getenv(), rounds -> {});

    @After
    public void dismiss() {
        spawner.kennel().dismissAll();
    }

    @Test
    public void attemptsShareASupervisorAndNothingElse() throws Exception {
        Handle first = attempts.newHandle();
        Handle second = attempts.newHandle();

        Supervisor.Child one =
                spawn(first, Map.of("OWN", "1"), "echo $OWN; echo oops >/dev/stderr; exit 3");
        assertThat(status(one, first)).contains(OptionalInt.of(3));
        Supervisor.Child other = spawn(second, Map.of(), "echo ${OWN-unset}; pwd -P");
        assertThat(status(other, second)).contains(OptionalInt.of(0));

        assertThat(other.shell()).isSameAs(one.shell());
        assertThat(first.stdout()).hasContent("1");
        assertThat(first.stderr()).hasContent("oops");
        assertThat(second.stdout()).hasContent("unset\n" + second.work().toRealPath());
        assertThat(second.stderr()).doesNotExist();
    }

    @Test
    public void anAttemptIsNotChargedTheCpuTimeOfTheOneBefore() throws Exception {
        Handle busy = attempts.newHandle();
        Handle idle = attempts.newHandle();

        double first =
                spawn(busy, Map.of(), Attempts.BURN).seeThrough(busy).orElseThrow().cpuSeconds();
        double second = spawn(idle, Map.of(), ":").seeThrough(idle).orElseThrow().cpuSeconds();

        assertThat(first).isGreaterThan(0.9);
        assertThat(second).isLessThan(0.5);
    }

    @Test
    public void aSupervisorIsLetGoWithWhatItsAttemptLeavesBehind() throws Exception {
        Handle handle = attempts.newHandle();

        Supervisor.Child child =
                spawn(handle, Map.of(), "setsid sleep 600 >/dev/null 2>&1 & echo said");

        assertThat(status(child, handle)).isEmpty();
        assertThat(child.awaitEnd(PATIENCE)).isTrue();
        assertThat(handle.stdout()).hasContent("said");
    }

    @Test
    public void outputThatMustBeCutIsLeftToTheSupervisor() throws Exception {
        Handle handle = attempts.newHandle();

        Supervisor.Child child = spawn(handle, Map.of(), "seq 2000");

        assertThat(status(child, handle)).isEmpty();
        assertThat(child.awaitEnd(PATIENCE)).isTrue();
        assertThat(handle.stdout()).content().startsWith("[orrery: earlier").endsWith("\n2000\n");
    }

    @Test
    public void theLogsOfItsLastAttemptGoToThatOneWhenItIsLetGo() throws Exception {
        Handle first = attempts.newHandle();
        Handle second = attempts.newHandle();
        status(spawn(first, Map.of(), "echo first"), first);

        Supervisor.Child child = spawn(second, Map.of(), "echo second; exit 4");
        spawner.kennel().dismissAll();

        assertThat(attempts.end(second)).hasValue(4);
        assertThat(child.awaitEnd(PATIENCE)).isTrue();
        assertThat(first.stdout()).hasContent("first");
        assertThat(second.stdout()).hasContent("second");
    }

    @Test
    public void aSupervisorThatWasKilledAtRestIsReplaced() throws Exception {
        Handle first = attempts.newHandle();
        Handle second = attempts.newHandle();
        Supervisor.Child child = spawn(first, Map.of(), ":");
        status(child, first);

        child.shell().process().toHandle().destroyForcibly();
        child.shell().process().waitFor();

        assertThat(status(spawn(second, Map.of(), "exit 5"), second)).contains(OptionalInt.of(5));
    }

    @Test
    public void aReliefTakesOnlyTheAttemptThatFollowsALongOne() throws Exception {
        Supervisor.Child slow = spawn(attempts.newHandle(), Map.of(), ":");
        spawner.kennel().dismissAll();
        Relief relief = slow.callRelief();
        assertThat(spawner.kennel().take(LIMIT_BYTES, false)).isEmpty();
        relief.close();
        Shell ready = spawner.kennel().take(LIMIT_BYTES, true).orElseThrow();
        spawner.kennel().putToRest(ready);
        Handle next = attempts.newHandle();

        Supervisor.Child child = spawn(next, Map.of(), "echo next; exit 6");

        assertThat(child.shell()).isSameAs(ready);
        assertThat(status(child, next)).contains(OptionalInt.of(6));
        assertThat(next.stdout()).hasContent("next");
        assertThat(spawner.kennel().take(LIMIT_BYTES, true)).isEmpty();
    }

    @Test
    public void anIdleAdapterKeepsNoRelief() throws Exception {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(toSet());

        attempts.end(attempts.sh("sleep 0.3"));

        eventually(() -> ProcessHandle.current().children().allMatch(before::contains));
    }

    @Test
    public void anIdleAdapterKeepsNoSupervisor() throws Exception {
        Handle handle = attempts.sh("echo $PPID >supervisor");
        attempts.end(handle);

        eventually(() -> !isRunning(pid(handle, "supervisor")));
    }

    private Supervisor.Child spawn(Handle handle, Map<String, String> environment, String script)
            throws IOException {
        return spawner.spawn(
                handle, launch(environment, "sh", "-c", script), LIMIT_BYTES, Wrapper.NONE);
    }

    private static Optional<OptionalInt> status(Supervisor supervisor, Handle handle)
            throws IOException {
        return supervisor.seeThrough(handle).map(StatusFile.Ending::exitStatus);
    }
}
