package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.adapter.process.internal.Attempts.ENDLESS;
import static org.orrery.adapter.process.internal.Attempts.HOLD;
import static org.orrery.adapter.process.internal.Attempts.PATIENCE;
import static org.orrery.adapter.process.internal.Attempts.attach;
import static org.orrery.adapter.process.internal.Attempts.get;
import static org.orrery.adapter.process.internal.Attempts.pid;
import static org.orrery.adapter.process.internal.Attempts.release;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.junit.Assume;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;
import org.orrery.api.adapter.Handle;

/** The adapter under the example wrapper. */
public class BubblewrapTest {
    @Rule public final Attempts attempts = new Attempts();
    @Rule public final Timeout hang = Timeout.seconds(2 * PATIENCE.toSeconds());

    @Before
    public void wrap() throws Exception {
        Process trial =
                new ProcessBuilder("sh", "-c", "bwrap --unshare-pid --bind / / --proc /proc true")
                        .start();
        Assume.assumeTrue(
                "needs bubblewrap, and the right to make namespaces",
                trial.waitFor() == 0 || Boolean.getBoolean("orrery.ci"));
        Path script =
                Path.of(System.getProperty("orrery.checkout"), "examples/wrappers/bubblewrap");
        attempts.wrapIn("'" + script + "'");
    }

    @Test
    public void aTaskWritesItsOwnFilesAndSeesNoOthersOfTheCluster() throws Exception {
        Files.writeString(attempts.cluster().resolve("token"), "secret");
        Files.writeString(attempts.newHandle().work().resolve("neighbour"), "secret");

        Handle handle =
                attempts.start(
                        Map.of("CLUSTER", attempts.cluster().toString()),
                        "sh",
                        "-c",
                        """
                        echo 1 >result; echo 2 >../checkpoint/step; echo 3 >>../events
                        find "$CLUSTER" -type f -printf '%f\\n' | sort
                        for folder in / /usr /etc .. "$CLUSTER"; do
                            test -w "$folder" && echo "$folder is writable"
                        done
                        exit 3
                        """);

        assertThat(attempts.end(handle)).hasValue(3);
        assertThat(handle.stdout()).hasContent("events\nresult\nstep");
        assertThat(handle.work().resolve("result")).hasContent("1");
        assertThat(handle.checkpoint().resolve("step")).hasContent("2");
        assertThat(handle.events()).hasContent("3");
    }

    @Test
    public void aChildMayUseTheGraceAfterItsParentHasEnded() throws Exception {
        Handle handle =
                attempts.sh(
                        """
                        sh -c 'trap "sleep 0.2 && echo tidy; exit" TERM; echo $$ >child
                            while :; do sleep 0.02; done' &
                        wait
                        """);
        pid(handle, "child");

        attempts.adapter.stop(handle, ENDLESS);

        assertThat(handle.stdout()).hasContent("tidy");
        assertThat(attempts.end(handle)).hasValue(143);
    }

    @Test
    public void whatIgnoresTheRequestIsKilled() throws Exception {
        Handle handle = attempts.sh("trap '' TERM; (setsid sleep 600 &); echo $$ >main; sleep 600");
        pid(handle, "main");

        attempts.adapter.stop(handle, Duration.ofMillis(50));

        assertThat(Census.take().carrying(Mark.of(handle).program())).isEmpty();
        assertThat(attempts.end(handle)).hasValue(137);
    }

    @Test
    public void anotherAdapterSeesTheAttemptThrough() throws Exception {
        Handle handle = attempts.sh("(setsid sleep 600 &)\n" + HOLD + "exit 5");
        attempts.adapter.deactivate();
        ProcessAdapter heir = new ProcessAdapter();
        CompletableFuture<OptionalInt> end = attach(heir, handle);

        release(handle);

        assertThat(get(end)).hasValue(5);
        assertThat(Census.take().carrying(Mark.of(handle).program())).isEmpty();
        heir.deactivate();
    }
}
