package org.orrery.estimator.olsr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SourceTest {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void aCommandGivesAllOfItsOutputAndNoneOfItsWarnings() throws Exception {
        String output = text(command("echo careful >&2; cat; seq 100000"));

        assertThat(output).startsWith("1\n").endsWith("\n100000\n").hasLineCount(100_000);
    }

    @Test
    public void aFailedCommandIsQuotedWithItsComplaint() {
        assertRefused(
                command("echo no device >&2; exit 7"),
                "`echo no device >&2; exit 7`: it ended with status 7: no device");
    }

    @Test
    public void aCommandThatHangsOrNeverStopsPrintingIsGivenUp() {
        assertRefused(
                new Command("sleep 600", Duration.ofSeconds(1)),
                "`sleep 600`: it did not end within 1 s");
        assertRefused(command("yes"), "`yes`: it is longer than 4194304 bytes");
    }

    @Test
    public void aCommandThatIsGivenUpTakesItsChildrenWithIt() throws Exception {
        Path pid = folder.newFile().toPath();
        var reading =
                new FutureTask<>(() -> text(command("sleep 600 & echo $! >'" + pid + "'; wait")));
        Thread reader = new Thread(reading);
        reader.start();
        await().atMost(PATIENCE).until(() -> Files.readString(pid).endsWith("\n"));
        long child = Long.parseLong(Files.readString(pid).strip());

        reader.interrupt();

        assertThatThrownBy(reading::get).hasCauseInstanceOf(InterruptedException.class);
        // An orphan that nobody reaps keeps its number, but not its command.
        await().atMost(PATIENCE)
                .until(() -> ProcessHandle.of(child).flatMap(it -> it.info().command()).isEmpty());
    }

    @Test
    public void aFileComesBeforeACommand() throws Exception {
        Path file = Files.writeString(folder.newFile().toPath(), "file");

        assertThat(text(Source.of(file + " ", "echo command", PATIENCE))).isEqualTo("file");
    }

    @Test
    public void aPipeIsNotWaitedFor() throws Exception {
        String pipe = folder.getRoot() + "/pipe";
        text(command("mkfifo '" + pipe + "'"));

        assertRefused(new Source.File(pipe), pipe + ": it is missing, or is not a plain file");
    }

    private static Source command(String line) {
        return new Command(line, PATIENCE);
    }

    private static String text(Source source) throws Exception {
        return source.read(bytes -> new String(bytes, UTF_8));
    }

    private static void assertRefused(Source source, String message) {
        assertThatIOException().isThrownBy(() -> text(source)).withMessage(message);
    }
}
