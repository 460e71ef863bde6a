package org.orrery.adapter.slurm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Annex;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Resources;

/** A controller that is away, forgetful or unwilling, and an adapter that is replaced. */
public class FaultsTest {
    @Rule public final FakeSlurm slurm = new FakeSlurm();

    private SlurmAdapter adapter;
    private Handle handle;

    @Before
    public void layOut() throws IOException {
        adapter = slurm.adapter(Map.of());
        handle = Heard.layOut(slurm.path("attempt"));
    }

    @Test
    public void aJobThatWasTakenThoughSbatchTimedOutIsNotSubmittedAgain() throws Exception {
        slurm.set("mute", "");
        slurm.set("hold", "");
        Heard heard = Heard.start(adapter, handle, "true");
        heard.await("Slurm job 1 is pending");
        slurm.clear("hold");

        assertThat(heard.end()).isEqualTo("0");
        assertThat(slurm.calls("sbatch")).hasSize(1);
    }

    @Test
    public void attemptsWaitForAControllerThatIsDownAndOnlyOneTriesIt() throws Exception {
        slurm.set("down", "");
        List<Heard> all = new ArrayList<>();
        for (int count = 0; count < 3; count++) {
            all.add(Heard.start(adapter, Heard.layOut(slurm.path("attempt" + count)), "true"));
        }
        all.forEach(heard -> heard.await("Unable to contact slurm controller"));
        FakeSlurm.await("the annex closes", () -> adapter.annex().closedBecause() != null);
        assertThat(slurm.calls("sbatch")).hasSize(1);

        slurm.clear("down");

        for (Heard heard : all) {
            assertThat(heard.end()).isEqualTo("0");
        }
        assertThat(Haulage.entries(slurm.path("jobs"))).hasSize(3);
        FakeSlurm.await("the annex opens", () -> adapter.annex().closedBecause() == null);
    }

    @Test
    public void aWaitingJobThatSlurmHasForgottenIsSubmittedAgainByAnotherAdapter()
            throws Exception {
        slurm.set("hold", "");
        Heard.start(adapter, handle, "true").await("is pending");
        adapter.deactivate();
        slurm.clear("jobs/1");
        slurm.clear("hold");

        assertThat(Heard.attach(slurm.adapter(Map.of()), handle).end()).isEqualTo("0");
        assertThat(slurm.calls("sbatch")).hasSize(2);
    }

    @Test
    public void aJobWhoseEndSlurmHasForgottenIsCancelled() throws Exception {
        assertThat(Heard.start(adapter, handle, "true").end()).isEqualTo("0");
        FakeSlurm.await("Slurm has heard", () -> slurm.state(1).equals("COMPLETED"));
        slurm.clear("jobs/1/group");

        slurm.set("jobs/1/state", "RUNNING|0|N/A|None\n");

        FakeSlurm.await(
                "it is cancelled",
                () ->
                        adapter.annex().closedBecause() == null
                                && slurm.state(1).equals("CANCELLED"));
    }

    @Test
    public void aRefusalComesInItsOwnWordsAndClosesTheAnnexIfItHoldsForAll() throws Exception {
        String words =
                "sbatch: error: Batch job submission failed: Invalid account or account/partition combination specified";
        slurm.set("refusal", words + "\n");

        assertThat(Heard.start(adapter, handle, "true").end()).isEqualTo("ANNEX: " + words);
        FakeSlurm.await("the annex closes", () -> words.equals(adapter.annex().closedBecause()));
        assertThat(adapter.annex().labels()).contains("slurm");
    }

    @Test
    public void aJobThatWouldWaitForEverIsCancelled() throws Exception {
        slurm.set("hold", "");
        Heard heard = Heard.start(adapter, handle, "true");
        heard.await("is pending");

        slurm.set("jobs/1/state", "PENDING|0|N/A|PartitionTimeLimit\n");

        assertThat(heard.end())
                .isEqualTo("ANNEX: Slurm job 1 would never start (PartitionTimeLimit)");
        assertThat(slurm.state(1)).isEqualTo("CANCELLED");
    }

    @Test
    public void aJobThatOneOfItsPartitionsWouldNeverStartWaitsForAnother() throws Exception {
        slurm.set("hold", "");
        Heard heard =
                Heard.start(
                        slurm.adapter(Map.of("options", "--partition=main,short")), handle, "true");
        heard.await("is pending");

        slurm.set("jobs/1/state", "PENDING|0|N/A|PartitionTimeLimit\n");
        heard.await("is pending (PartitionTimeLimit)");
        slurm.clear("hold");

        assertThat(heard.end()).isEqualTo("0");
    }

    @Test
    public void aCancellationIsTheNodesFaultOnlyIfTheJobHadOneAndNeverBegan() throws Exception {
        Heard running = Heard.start(adapter, handle, "echo ready; exec sleep 1000");
        running.awaitOutput("ready");
        slurm.set("hold", "");
        Heard queued = Heard.start(adapter, Heard.layOut(slurm.path("queued")), "true");
        queued.await("Slurm job 2 is pending");
        Heard unlaunched = Heard.start(adapter, Heard.layOut(slurm.path("unlaunched")), "true");
        unlaunched.await("Slurm job 3 is pending");

        slurm.end(1, "CANCELLED");
        slurm.set("jobs/3/nodes", "c1");
        for (String job : List.of("jobs/2", "jobs/3")) {
            slurm.set(job + "/ended", "CANCELLED");
            slurm.set(job + "/state", "CANCELLED|0|N/A|None\n");
        }

        assertThat(running.end()).isEqualTo("TASK: Slurm job 1 was cancelled from outside");
        assertThat(queued.end()).isEqualTo("TASK: Slurm job 2 was cancelled from outside");
        assertThat(unlaunched.end())
                .isEqualTo(
                        "NODE: Slurm job 3 was cancelled on c1 before it began, as when a prolog fails");
    }

    @Test
    public void aSiteThatHidesItsNodesIsOfferedOnTheWordOfSbatch() throws Exception {
        slurm.set("private", "");

        Annex annex = slurm.adapter(Map.of("slots", 12)).annex();

        assertThat(annex.closedBecause()).isNull();
        assertThat(annex.capacity())
                .isEqualTo(new Resources(12, Resources.UNLIMITED_MEMORY, Map.of()));

        slurm.set("refusal", "Requested node configuration is not available");
        assertThat(slurm.adapter(Map.of()).annex().closedBecause())
                .isEqualTo("Requested node configuration is not available");
    }

    @Test
    public void anOptionThatWouldSpoilJobsClosesTheAnnex() {
        for (String option : List.of("--clusters=far", "--cluster far", "-Mfar", "--wait")) {
            assertThat(
                            slurm.adapter(Map.of("options", "--qos=short " + option))
                                    .annex()
                                    .closedBecause())
                    .startsWith("its setting 'options' holds " + option.split(" ", -1)[0] + ", ");
        }
        assertThat(slurm.adapter(Map.of("options", "--cpus-per-gpu=2")).annex().closedBecause())
                .endsWith("are mutually exclusive");
        assertThat(
                        slurm.adapter(
                                        Map.of(
                                                "options",
                                                "--wait-all-nodes=1 --cluster-constraint=a"))
                                .annex()
                                .closedBecause())
                .isNull();
    }

    @Test
    public void aSuspendedJobWaitsAgainAndOneThatIsLostWithItsNodeIsNotTheTasksFault()
            throws Exception {
        Heard heard = Heard.start(adapter, handle, "echo ready; exec sleep 1000");
        heard.awaitOutput("ready");
        slurm.set("jobs/1/state", "SUSPENDED|0|N/A|None\n");
        heard.await("Slurm job 1 is suspended");

        slurm.end(1, "NODE_FAIL");

        assertThat(heard.end()).isEqualTo("NODE: Slurm job 1 was lost with its node");
        assertThat(handle.stdout()).hasContent("ready");
    }

    @Test
    public void aProgramThatKillsItselfHasItsOwnStatus() throws Exception {
        assertThat(Heard.start(adapter, handle, "kill -TERM 0").end()).isEqualTo("143");
    }

    @Test
    public void aStopSaysThatSlurmIsDownAndTheJobNeverRunsEvenSo() throws Exception {
        slurm.set("hold", "");
        Heard heard = Heard.start(adapter, handle, "touch '" + slurm.path("ran") + "'");
        heard.await("is pending");
        slurm.set("down", "");

        assertThatThrownBy(() -> adapter.stop(handle, Duration.ZERO))
                .hasMessageContaining("Unable to contact slurm controller");
        slurm.clear("hold");
        FakeSlurm.await("the job has had its turn", () -> slurm.state(1).equals("COMPLETED"));
        slurm.clear("down");

        assertThat(heard.end()).isEqualTo("none");
        assertThat(slurm.path("ran")).doesNotExist();
    }

    @Test
    public void anAdapterWithNoSettingsStopsAJob() throws Exception {
        Heard.start(adapter, handle, "echo ready; exec sleep 1000").awaitOutput("ready");
        adapter.deactivate();
        SlurmAdapter bare = new SlurmAdapter();

        bare.stop(handle, Duration.ZERO);
        bare.deactivate();

        assertThat(slurm.calls("scancel")).containsExactly("scancel --quiet 1");
        assertThat(slurm.shared()).isEmptyDirectory();
    }

    @Test
    public void jobsThatGoWellShareOneListing() throws Exception {
        SlurmAdapter gentle = slurm.adapter(Map.of("pollSeconds", 3600.0));
        slurm.set("hold", "");
        List<Heard> all = new ArrayList<>();
        for (int count = 0; count < 8; count++) {
            all.add(Heard.start(gentle, Heard.layOut(slurm.path("attempt" + count)), "exit 3"));
        }
        FakeSlurm.await("Slurm is asked", () -> !slurm.calls("squeue").isEmpty());
        slurm.clear("hold");

        for (Heard heard : all) {
            assertThat(heard.end()).isEqualTo("3");
        }
        assertThat(slurm.calls("squeue")).hasSize(1);
    }
}
