package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.adapter.process.internal.Attempts.HOLD;
import static org.orrery.adapter.process.internal.Attempts.attach;
import static org.orrery.adapter.process.internal.Attempts.eventually;
import static org.orrery.adapter.process.internal.Attempts.get;
import static org.orrery.adapter.process.internal.Attempts.isRunning;
import static org.orrery.adapter.process.internal.Attempts.pid;
import static org.orrery.adapter.process.internal.Attempts.release;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;
import org.slf4j.Logger;

public class AttachTest {
    @Rule public final Attempts attempts = new Attempts();

    /** A JVM without OSGi that starts a script in a folder and dies. */
    public static final class ShortLivedNode {
        private ShortLivedNode() {}

        public static void main(String[] arguments) throws Exception {
            Adapter adapter = ServiceLoader.load(Adapter.class).findFirst().orElseThrow();
            Handle handle = new Handle(Path.of(arguments[0]));
            List<String> command = List.of("sh", "-c", arguments[1]);
            adapter.start(handle, new Launch(command, Map.of(), Resources.ONE_SLOT));
            adapter.attach(handle, status -> {});
            System.out.println(adapter.getClass().getAnnotation(PluginName.class).value());
            Runtime.getRuntime().halt(0);
        }
    }

    @Test
    public void anAttemptOutlivesItsJvm() throws Exception {
        Handle handle = startInAnotherJvm(HOLD + "echo late; exit 6");
        CompletableFuture<OptionalInt> end = attach(attempts.adapter, handle);

        release(handle);

        assertThat(get(end)).hasValue(6);
        assertThat(handle.stdout()).hasContent("late");
    }

    @Test
    public void anEndThatNobodySawIsReportedAndClearedUp() throws Exception {
        Handle handle = startInAnotherJvm("sleep 600 & echo $! >child\n" + HOLD + "exit 6");
        release(handle);
        eventually(StatusFile.of(handle)::exists);

        assertThat(attempts.end(handle)).hasValue(6);
        assertThat(isRunning(pid(handle, "child"))).isFalse();
    }

    @Test
    public void deactivationEndsItsThreadsAndNothingElse() throws Exception {
        Handle handle = attempts.sh(HOLD);
        CompletableFuture<OptionalInt> unheard = attach(attempts.adapter, handle);

        attempts.adapter.deactivate();

        eventually(
                () ->
                        Thread.getAllStackTraces().keySet().stream()
                                .map(Thread::getName)
                                .noneMatch(ProcessAdapter.THREAD_NAME::equals));
        assertThatIOException().isThrownBy(() -> attempts.end(handle));
        ProcessAdapter successor = new ProcessAdapter();
        CompletableFuture<OptionalInt> end = attach(successor, handle);
        release(handle);
        assertThat(get(end)).hasValue(0);
        assertThat(unheard).isNotDone();
        successor.deactivate();
    }

    @Test
    public void anAttemptThatNeverStartedHasNoStatus() throws Exception {
        assertThat(attempts.end(attempts.newHandle())).isEmpty();
    }

    @Test
    public void losingTheSupervisorEndsTheRestWithNoStatus() throws Exception {
        Handle handle =
                attempts.sh(
                        "setsid sh -c 'echo $$ >child; exec sleep 600' &\n" + HOLD + "kill -9 0");
        long child = pid(handle, "child");

        release(handle);

        assertThat(attempts.end(handle)).isEmpty();
        assertThat(isRunning(child)).isFalse();
    }

    @Test
    public void aStatusFromAnEarlierBootOrADamagedOneIsNotTrusted() throws Exception {
        Handle handle = attempts.sh("true");
        assertThat(attempts.end(handle)).hasValue(0);

        for (String record : List.of("0 another-boot 0\n", "", "\0\0\0")) {
            Files.writeString(StatusFile.of(handle).path(), record);
            assertThat(attempts.end(handle)).isEmpty();
        }
    }

    private Handle startInAnotherJvm(String script) throws Exception {
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        for (Class<?> type :
                List.of(ShortLivedNode.class, ProcessAdapter.class, Adapter.class, Logger.class)) {
            classPath.add(
                    Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                            .toString());
        }
        Handle handle = attempts.newHandle();
        Process node =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-cp",
                                classPath.toString(),
                                ShortLivedNode.class.getName(),
                                handle.folder().toString(),
                                script)
                        .redirectErrorStream(true)
                        .start();
        assertThat(new String(node.getInputStream().readAllBytes(), UTF_8)).endsWith("process\n");
        assertThat(node.waitFor()).isZero();
        return handle;
    }
}
