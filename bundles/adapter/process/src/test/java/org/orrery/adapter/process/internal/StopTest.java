package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.adapter.process.internal.Attempts.ENDLESS;
import static org.orrery.adapter.process.internal.Attempts.HOLD;
import static org.orrery.adapter.process.internal.Attempts.PATIENCE;
import static org.orrery.adapter.process.internal.Attempts.attach;
import static org.orrery.adapter.process.internal.Attempts.eventually;
import static org.orrery.adapter.process.internal.Attempts.get;
import static org.orrery.adapter.process.internal.Attempts.isRunning;
import static org.orrery.adapter.process.internal.Attempts.pid;
import static org.orrery.adapter.process.internal.Attempts.release;
import static org.orrery.adapter.process.internal.Attempts.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;
import org.orrery.api.adapter.Handle;

public class StopTest {
    /** Starts a child in each way that one can hide, and each writes its pid to a file. */
    private static final String BROOD =
            """
            stay='echo $$ >$0; exec sleep 600'
            sh -c "$stay" plain &
            (sh -c "$stay" orphan &)
            setsid sh -c "$stay" session &
            env -i sh -c "$stay" bare &
            (cd /; setsid env -i sh -c "$stay" "$OLDPWD/daemon" >/dev/null 2>&1 &)
            sh -c 'echo $$ >stopped; kill -STOP $$' &
            ln -s "$(command -v sleep)" 'a) Z 1 (b'
            sh -c 'echo $$ >odd; exec "./a) Z 1 (b" 600' &
            """;

    @Rule public final Attempts attempts = new Attempts();
    @Rule public final Timeout hang = Timeout.seconds(2 * PATIENCE.toSeconds());

    @Test
    public void everyChildIsAskedToEndHoweverItHides() throws Exception {
        Handle handle = attempts.sh(BROOD + "wait");
        CompletableFuture<OptionalInt> end = attach(attempts.adapter, handle);
        List<Long> brood = brood(handle);

        attempts.adapter.stop(handle, ENDLESS);

        assertThat(brood).noneMatch(Attempts::isRunning);
        assertThat(get(end)).hasValue(143);
    }

    @Test
    public void whatIgnoresTheRequestIsKilled() throws Exception {
        Handle handle = attempts.sh("trap '' TERM\n" + BROOD + "wait");
        List<Long> brood = brood(handle);

        attempts.adapter.stop(handle, Duration.ofMillis(50));

        assertThat(brood).noneMatch(Attempts::isRunning);
        assertThat(attempts.end(handle)).hasValue(137);
    }

    @Test
    public void aChildThatDroppedItsMarkIsKnownByItsParent() throws Exception {
        Handle handle =
                attempts.sh(
                        """
                        prlimit --locks=7: sh -c 'trap "" TERM; echo $$ >child; exec sleep 600' &
                        wait
                        """);
        long child = pid(handle, "child");

        attempts.adapter.stop(handle, Duration.ofMillis(200));

        assertThat(isRunning(child)).isFalse();
    }

    @Test
    public void aChildMayUseTheGraceToClearUpAfterItsParentHasEnded() throws Exception {
        attempts.configure(4096, Duration.ZERO);
        Handle handle =
                attempts.sh(
                        """
                        sh -c 'trap "sleep 0.5 && echo tidy; exit" TERM; echo $$ >child
                            while :; do sleep 0.02; done' &
                        wait
                        """);
        CompletableFuture<OptionalInt> end = attach(attempts.adapter, handle);
        pid(handle, "child");

        attempts.adapter.stop(handle, ENDLESS);

        assertThat(handle.stdout()).hasContent("tidy");
        assertThat(get(end)).hasValue(143);
    }

    @Test
    public void anAttemptCanBeStoppedTheMomentItHasStarted() throws Exception {
        for (int round = 0; round < 20; round++) {
            Handle handle = attempts.start(Map.of(), "sleep", "600");

            new ProcessAdapter().stop(handle, ENDLESS);

            assertThat(attempts.end(handle)).hasValue(143);
        }
    }

    @Test
    public void aProgramThatStoppedItsWholeGroupStillEnds() throws Exception {
        Handle handle = attempts.sh("echo $$ >main; kill -STOP 0");
        long main = pid(handle, "main");
        eventually(() -> state(main) == 'T');

        attempts.adapter.stop(handle, ENDLESS);

        assertThat(attempts.end(handle)).hasValue(143);
    }

    @Test
    public void otherAttemptsAreLeftAlone() throws Exception {
        Handle bystander = attempts.sh(HOLD);
        Handle ended = attempts.sh("exit 5");
        attempts.end(ended);

        attempts.adapter.stop(attempts.sh(HOLD), Duration.ZERO);
        attempts.adapter.stop(ended, Duration.ZERO);
        attempts.adapter.stop(attempts.newHandle(), Duration.ZERO);
        attempts.adapter.stop(new Handle(bystander.folder().resolve("none")), Duration.ZERO);
        release(bystander);

        assertThat(attempts.end(bystander)).hasValue(0);
        assertThat(attempts.end(ended)).hasValue(5);
    }

    @Test
    public void anAttemptIsFoundThroughALinkToItsFolder() throws Exception {
        Handle handle = attempts.sh(HOLD);
        Path link = handle.folder().resolveSibling("link");

        attempts.adapter.stop(new Handle(Files.createSymbolicLink(link, handle.folder())), ENDLESS);

        assertThat(attempts.end(handle)).hasValue(143);
    }

    @Test
    public void leftoversAreGoneBeforeTheListenerHears() throws Exception {
        attempts.configure(4096, Duration.ofMillis(50));
        Handle handle = attempts.sh("trap '' TERM\n" + BROOD + HOLD + "echo bye");
        List<Long> brood = brood(handle);
        CompletableFuture<List<Long>> survivors = new CompletableFuture<>();
        attempts.adapter.attach(
                handle,
                status -> survivors.complete(brood.stream().filter(Attempts::isRunning).toList()));

        release(handle);

        assertThat(get(survivors)).isEmpty();
        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(handle.stdout()).hasContent("bye");
    }

    @Test
    public void aDaemonStartedAtTheLastMomentIsFound() throws Exception {
        Handle handle = attempts.sh("setsid env -i sleep 600 >/dev/null 2>&1 & echo $! >daemon");

        assertThat(attempts.end(handle)).hasValue(0);
        assertThat(isRunning(pid(handle, "daemon"))).isFalse();
    }

    @Test
    public void aZombieAndAFormerOwnerOfAPidAreNotAlive() throws Exception {
        Handle handle =
                attempts.sh("(" + HOLD + ") & echo $! >zombie; echo $$ >main; exec sleep 600");
        long zombie = pid(handle, "zombie");
        long main = pid(handle, "main");
        eventually(() -> Files.readString(Path.of("/proc/" + main + "/comm")).equals("sleep\n"));
        release(handle);
        eventually(() -> state(zombie) == 'Z');
        Sighting.Id owner = Proc.sight(main).orElseThrow().id();

        assertThat(Proc.sight(zombie)).isEmpty();
        assertThat(owner.isAlive()).isTrue();
        assertThat(new Sighting.Id(main, owner.startTicks() - 1).isAlive()).isFalse();
    }

    private static List<Long> brood(Handle handle) throws IOException {
        List<Long> pids = new ArrayList<>();
        for (String name : List.of("plain", "orphan", "session", "bare", "daemon", "odd")) {
            pids.add(pid(handle, name));
        }
        long stopped = pid(handle, "stopped");
        eventually(() -> state(stopped) == 'T');
        pids.add(stopped);
        assertThat(pids).allMatch(Attempts::isRunning);
        return pids;
    }
}
