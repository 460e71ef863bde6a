package org.orrery.adapter.slurm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/** What is said to Slurm, and what is made of its answers. */
public class WordsTest {
    private static final String PARTITIONS =
            """
            PartitionName=main AllowGroups=ALL Default=YES Nodes=c[1-4] State=UP TRES=cpu=4,mem=4000M
            PartitionName=mixed Default=NO State=UP
            PartitionName=shut Default=NO State=DRAIN
            """;
    private static final String NODES =
            """
            NodeName=c1 Arch=x86_64 CPUEfctv=6 CPUTot=8 Gres=gpu:a100:2(S:0,1),gpu:1g.5gb:1,nic:1 OS=Linux 6.1 #1 SMP RealMemory=1000 State=MIXED Partitions=main,mixed
            NodeName=c2 CPUTot=4 Gres=(null) RealMemory=500 State=IDLE+CLOUD+POWERED_DOWN Partitions=main
            NodeName=c3 Arch=x86_64 CPUTot=64 OS=Linux RealMemory=9 State=IDLE+DRAIN Partitions=main Reason=State=IDLE soon
            NodeName=c4 Arch=aarch64 CPUTot=2 Gres=bandwidth:lustre:no_consume:4G OS=Linux RealMemory=1 State=ALLOCATED Partitions=mixed,shut
            """;

    @Test
    public void aTasksDemandsAreRoundedUpToSlurmsUnits() {
        Settings settings =
                FakeSlurm.settings(
                        Map.of(
                                "partition",
                                " gpu ",
                                "account",
                                "survey",
                                "options",
                                " --qos=short  -C big"));

        List<String> options =
                Request.options(
                        settings,
                        launch(
                                new Resources(
                                        4, (1 << 20) + 1, Map.of("gpu", 2, "nic", 1, "none", 0)),
                                Duration.ofMillis(60_001)));

        assertThat(options)
                .startsWith(
                        "--qos=short",
                        "-C",
                        "big",
                        "--partition=gpu",
                        "--account=survey",
                        "--no-requeue")
                .endsWith("--cpus-per-task=4", "--mem=2M", "--gres=gpu:2,nic:1", "--time=2");
        assertThat(Request.options(settings, launch(Resources.ONE_SLOT, Duration.ofHours(1))))
                .endsWith("--cpus-per-task=1", "--time=60");
        assertThat(Request.options(settings, launch(Resources.ONE_SLOT, Duration.ZERO)))
                .endsWith("--time=1");
        assertThat(Request.options(settings, launch(Resources.ONE_SLOT, null)))
                .endsWith("--cpus-per-task=1");
    }

    @Test
    public void aTasksMemoryTakesThePlaceOfTheOperatorsDefault() {
        for (String option : List.of("--mem-per-cpu=2G", "--mem-per-cpu 2G", "--mem-per-gpu=2G")) {
            Settings settings =
                    FakeSlurm.settings(Map.of("options", "-C big " + option + " --mem-bind=local"));

            assertThat(Request.options(settings, launch(new Resources(1, 1 << 20, Map.of()), null)))
                    .startsWith("-C", "big", "--mem-bind=local")
                    .endsWith("--mem=1M");
            assertThat(Request.options(settings, launch(Resources.ONE_SLOT, null)))
                    .containsSequence(option.split(" ", -1));
        }
    }

    @Test
    public void aPartitionOffersWhatItsWorkingNodesHaveAndTheLabelsThatTheyShare()
            throws Exception {
        assertThat(Partition.of("", PARTITIONS, NODES))
                .isEqualTo(
                        new Partition(
                                new Resources(10, 1500L << 20, Map.of("gpu", 3, "nic", 1)),
                                Set.of("linux", "x86_64", "amd64")));
        assertThat(Partition.of("mixed,shut", PARTITIONS, NODES))
                .isEqualTo(
                        new Partition(
                                new Resources(8, 1001L << 20, Map.of("gpu", 3, "nic", 1)),
                                Set.of("linux")));
        assertThatThrownBy(() -> Partition.of("shut", PARTITIONS, NODES))
                .hasMessage("Slurm's partition shut is not up");
        assertThatThrownBy(() -> Partition.of("main", PARTITIONS, ""))
                .hasMessage("no node of Slurm's partition main is up");
    }

    @Test
    public void aListingHoldsOnlyOurJobsAndOfThoseWithOneNameThatWhichRunsCounts()
            throws Exception {
        Listing listing =
                new Listing(
                        0,
                        SlurmJob.parse(
                                """
                squeue: warning: something
                the user's own|5|main|c1|RUNNING|0|N/A|None
                orrery.a.0123456789abcdef|6|main,mixed||PENDING|0|N/A|ReqNodeNotAvail, UnavailableNodes:c[1-2]
                orrery.a.0123456789abcdef|7|main|c1|RUNNING|0|N/A|None
                orrery.a.0123456789abcdef|8|main|c2|FAILED|78:0|None|None
                orrery.b.fedcba9876543210|9|main|(null)|PENDING|0|N/A|Priority
                """),
                        null);

        assertThat(listing.find("orrery.a.0123456789abcdef").orElseThrow().id()).isEqualTo(7);
        assertThat(listing.jobs()).extracting(SlurmJob::id).containsExactly(6L, 7L, 8L, 9L);
        assertThat(listing.jobs().get(2).waitStatus()).isEqualTo(78 << 8);
        assertThat(listing.jobs()).extracting(SlurmJob::node).containsExactly("", "c1", "c2", "");
        assertThatThrownBy(() -> SlurmJob.parse("orrery.a.0123456789abcdef 6 PENDING"))
                .hasMessageContaining("unknown form");
    }

    @Test
    public void aJobWithNoExitCodeSpoilsNoListing() throws Exception {
        assertThat(
                        SlurmJob.parse(
                                """
                orrery.a.0123456789abcdef|6|main|c1|NODE_FAIL|-2|N/A|None
                orrery.b.0123456789abcdef|7|main|c1|NODE_FAIL||N/A|None
                """))
                .extracting(SlurmJob::state)
                .containsExactly("NODE_FAIL", "NODE_FAIL");
    }

    @Test
    public void aJobThatIsHeldForItsFailedLaunchesOrHasNoAccountIsHopelessInAnyPartition() {
        assertThat(
                        List.of(
                                "JobHoldMaxRequeue",
                                "launch failure limit exceeded requeued held",
                                "launch failed requeued held",
                                "InvalidAccount"))
                .allMatch(reason -> isHopeless("main", reason) && isHopeless("main,mixed", reason));
    }

    @Test
    public void onlyALimitOnOneJobIsHopeless() {
        assertThat(
                        Stream.of(
                                        "PartitionConfig",
                                        "QOSMaxWallDurationPerJobLimit",
                                        "AssocMaxGRESPerNode",
                                        "QOSMinGRES",
                                        "InvalidQOS",
                                        "QOSMaxCpuPerUserLimit",
                                        "AssocMaxJobsLimit",
                                        "AssocGrpCpuLimit",
                                        "Resources",
                                        "JobHeldAdmin")
                                .filter(reason -> isHopeless("main", reason)))
                .containsExactly(
                        "PartitionConfig",
                        "QOSMaxWallDurationPerJobLimit",
                        "AssocMaxGRESPerNode",
                        "QOSMinGRES",
                        "InvalidQOS");
    }

    @Test
    public void aFullQueueOrALostAnswerIsNoFinalRefusal() {
        assertThat(
                        Stream.of(
                                        "sbatch: error: QOSMaxSubmitJobPerUserLimit",
                                        "sbatch: error: AssocMaxSubmitJobLimit",
                                        "sbatch: error: MaxSubmitJobsPerAccount",
                                        "Unexpected missing socket error",
                                        "Connection timed out",
                                        "No route to host",
                                        "Network is unreachable",
                                        "sbatch: fatal: Could not establish a configuration source",
                                        "Rate limit exceeded, please retry later",
                                        "I/O error writing script/environment to file",
                                        "sbatch: error: Name a project and try again",
                                        "Zero Bytes were transmitted or received",
                                        "Resource temporarily unavailable",
                                        "sbatch: error: QOSMaxCpuPerJobLimit",
                                        "Requested node configuration is not available")
                                .filter(words -> new Slurm.Refused(words).isFinal()))
                .containsExactly(
                        "sbatch: error: Name a project and try again",
                        "sbatch: error: QOSMaxCpuPerJobLimit",
                        "Requested node configuration is not available");
    }

    private static boolean isHopeless(String partitions, String reason) {
        return new SlurmJob("a", 1, partitions, "", "PENDING", 0, false, reason)
                .hopelessness()
                .isPresent();
    }

    private static Launch launch(Resources demand, Duration timeout) {
        return new Launch(List.of("true"), Map.of(), demand, timeout);
    }
}
