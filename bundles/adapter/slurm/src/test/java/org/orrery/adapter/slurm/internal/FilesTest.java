package org.orrery.adapter.slurm.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/** What goes to the shared folder, and what comes back. */
public class FilesTest {
    @Rule public final FakeSlurm slurm = new FakeSlurm();

    private SlurmAdapter adapter;
    private Handle handle;

    @Before
    public void layOut() throws IOException {
        adapter = slurm.adapter(Map.of("logLimitBytes", 4096L));
        handle = Heard.layOut(slurm.path("attempt"));
    }

    @Test
    public void anOutputComesBackWithItsRunBitsLinksAndEventsAndNothingStaysBehind()
            throws Exception {
        Files.writeString(handle.work().resolve("given"), "input");

        String end =
                Heard.start(
                                adapter,
                                handle,
                                """
                mkdir out/locked out/empty; echo x > out/locked/tool; chmod 755 out/locked/tool; chmod 500 out/locked
                ln -s ../given out/near; ln -s "$PWD/given" out/far
                echo target > "$ORRERY_EVENTS"
                """)
                        .end();

        Path out = handle.work().resolve("out");
        assertThat(end).isEqualTo("0");
        assertThat(out.resolve("locked/tool")).isExecutable();
        assertThat(out.resolve("empty")).isEmptyDirectory();
        assertThat(List.of("near", "far"))
                .allSatisfy(link -> assertThat(out.resolve(link)).hasContent("input"));
        assertThat(handle.events()).hasContent("target");
        assertThat(slurm.shared()).isEmptyDirectory();
    }

    @Test
    public void aLongLogKeepsItsEndAndStandardInputIsEmpty() throws Exception {
        assertThat(
                        Heard.start(
                                        adapter,
                                        handle,
                                        "cat; seq 20000; echo again >/dev/stderr; echo last >/dev/stderr")
                                .end())
                .isEqualTo("0");

        assertThat(Files.readString(handle.stdout()))
                .startsWith("[orrery: earlier output was cut]\n")
                .endsWith("\n19999\n20000\n")
                .hasSizeBetween(2048, 4200);
        assertThat(handle.stderr()).hasContent("again\nlast");
    }

    @Test
    public void whatAProgramLeavesRunningIsEndedBeforeItsOutputIsTaken() throws Exception {
        Heard heard =
                Heard.start(
                        adapter,
                        handle,
                        "setsid sh -c 'trap \"\" TERM; echo $$ > out/pid; exec sleep 1000' & until [ -s out/pid ]; do sleep 0.05; done");

        assertThat(heard.end()).isEqualTo("0");
        Path commandLine =
                Path.of(
                        "/proc",
                        Files.readString(handle.work().resolve("out/pid")).strip(),
                        "cmdline");
        assertThat(!Files.exists(commandLine) || Files.readString(commandLine).isEmpty()).isTrue();
    }

    @Test
    public void aProgramGetsItsWordsAsTheyAreAndItsDevices() throws Exception {
        adapter.start(
                handle,
                new Launch(
                        List.of(
                                "sh",
                                "-c",
                                "printf '%s|' \"$0\" \"$A\" \"$ORRERY_DEVICE_GPU\" \"$ORRERY_DEVICE\" \"$ORRERY_BERTH\"",
                                "$(x) 'é'\n"),
                        Map.of("A", "`a` \\ \"b\""),
                        new Resources(1, 0, Map.of("gpu", 2, "nic", 1))));

        assertThat(Heard.attach(adapter, handle).end()).isEqualTo("0");
        assertThat(Files.readString(handle.stdout()))
                .isEqualTo("$(x) 'é'\n|`a` \\ \"b\"|0,1|0,1,0||");
    }

    @Test
    public void whatIsRenamedIntoACheckpointIsFetchedWhileItRuns() throws Exception {
        Files.writeString(handle.checkpoint().resolve("old"), "resumed");
        Heard heard =
                Heard.start(
                        adapter,
                        handle,
                        """
                cd "$ORRERY_CHECKPOINT"; echo ha > half.tmp
                cp old new.tmp; sleep 0.1; mv new.tmp new
                exec sleep 1000
                """);

        FakeSlurm.await(
                "the commit has come", () -> Files.exists(handle.checkpoint().resolve("new")));
        adapter.stop(handle, Duration.ZERO);

        assertThat(heard.end()).isIn("137", "143");
        assertThat(handle.checkpoint().toFile().list()).containsExactlyInAnyOrder("old", "new");
        assertThat(handle.checkpoint().resolve("new")).hasContent("resumed");
    }

    @Test
    public void aCommitInTheTickOfItsLastWriteCountsIfItReplacesAFile() throws Exception {
        Handle away = Heard.layOut(slurm.path("away"));
        CheckpointMirror mirror = new CheckpointMirror(handle, away);
        Path file = Files.writeString(away.checkpoint().resolve("step"), "half");
        mirror.update(new Heard(handle), null);
        assertThat(handle.checkpoint()).isEmptyDirectory();

        // Writing last gives it the times of a file that was renamed at once.
        Files.move(
                Files.createFile(away.checkpoint().resolve("step.tmp")),
                file,
                StandardCopyOption.ATOMIC_MOVE);
        Files.writeString(file, "whole");
        mirror.update(new Heard(handle), null);

        assertThat(handle.checkpoint().resolve("step")).hasContent("whole");
    }

    @Test
    public void aCheckpointIsLeftAsItWasOnceOneOfItsFilesIsWrittenOverInPlace() throws Exception {
        Files.writeString(handle.checkpoint().resolve("a"), "1");

        Heard.start(
                        adapter,
                        handle,
                        "cd \"$ORRERY_CHECKPOINT\"; echo 2 > a; echo 2 > b.tmp; sleep 0.1; mv b.tmp b; exit 1")
                .end();

        assertThat(handle.checkpoint().toFile().list()).containsExactly("a");
        assertThat(handle.checkpoint().resolve("a")).hasContent("1");
    }

    @Test
    public void aProgramThatAnswersAPreemptionWithZeroLeavesACheckpointAndNoOutput()
            throws Exception {
        Heard heard =
                Heard.start(
                        adapter,
                        handle,
                        """
                trap 'sleep 0.5; echo 7 > "$ORRERY_CHECKPOINT/step"; exit 0' TERM
                echo partial > out/result; echo ready
                while :; do sleep 0.05; done
                """);
        heard.awaitOutput("ready");

        slurm.end(1, "PREEMPTED");

        assertThat(heard.end()).isEqualTo("NOBODY: Slurm job 1 was preempted");
        assertThat(handle.checkpoint().resolve("step")).hasContent("7");
        assertThat(handle.work().resolve("out/result")).doesNotExist();
    }

    @Test
    public void aSignalFromOutsideThatSlurmDoesNotOwnUpToLeavesNoOutput() throws Exception {
        Heard heard =
                Heard.start(
                        adapter,
                        handle,
                        "trap 'exit 0' TERM; echo partial > out/a; echo ready; while :; do sleep 0.05; done");
        heard.awaitOutput("ready");

        slurm.end(1, "COMPLETED");

        assertThat(heard.end()).isEqualTo("NODE: Slurm job 1 was signalled from outside");
    }

    @Test
    public void aProgramThatSignalsItsOwnGroupSucceedsAllTheSame() throws Exception {
        assertThat(Heard.start(adapter, handle, "trap '' TERM; kill 0; echo whole > out/a").end())
                .isEqualTo("0");
        assertThat(handle.work().resolve("out/a")).hasContent("whole");
    }

    @Test
    public void anAttemptWaitsForAFolderThatIsAwayWhichClosesTheAnnex() throws Exception {
        Files.delete(slurm.shared());
        Files.createFile(slurm.shared());
        Heard heard =
                Heard.start(
                        adapter,
                        handle,
                        "echo ready; until [ -e '%s' ]; do sleep 0.05; done; echo whole > out/a"
                                .formatted(slurm.path("go")));
        heard.await("a file is in the way");
        FakeSlurm.await("the annex closes", () -> adapter.annex().closedBecause() != null);
        Files.delete(slurm.shared());
        heard.awaitOutput("ready");

        Path berth = Ticket.find(handle).orElseThrow().berth();
        Files.move(berth, slurm.path("aside"));
        heard.await("no such file or folder");
        Files.move(slurm.path("aside"), berth);
        slurm.set("go", "");

        assertThat(heard.end()).isEqualTo("0");
        assertThat(handle.work().resolve("out/a")).hasContent("whole");
        assertThat(slurm.calls("scancel")).isEmpty();
    }

    @Test
    public void aJobIsCancelledThoughItsFolderIsAway() throws Exception {
        Heard.start(adapter, handle, "echo ready; exec sleep 1000").awaitOutput("ready");
        Files.move(Ticket.find(handle).orElseThrow().berth(), slurm.path("aside"));

        adapter.stop(handle, Duration.ZERO);

        assertThat(slurm.state(1)).isEqualTo("CANCELLED");
    }

    @Test
    public void aSuccessWhoseOutputHasNotAllComeIsNoneWhileItsFolderIsAway() throws Exception {
        Ticket ticket =
                Ticket.issue(
                        handle,
                        new Launch(List.of("true"), Map.of(), Resources.ONE_SLOT),
                        FakeSlurm.settings(
                                Map.of(
                                        "folder",
                                        slurm.shared().toString(),
                                        "commands",
                                        slurm.getRoot().toString())));
        ticket.markSent();
        ticket.record(Ending.exit(0));

        Heard heard = Heard.attach(adapter, handle);
        heard.await("its files are out of reach");
        adapter.stop(handle, Duration.ZERO);

        assertThat(heard.end()).startsWith("NODE: its files could not be fetched");
    }
}
