package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.RuleChain;

/** Two nodes, of which n2 becomes the gateway to a real Slurm while they run. */
@Category(Heavy.class)
public class SlurmIT {
    private static final SlurmSite SLURM = new SlurmSite();
    private static final User USER = new User();

    @ClassRule public static final RuleChain RULES = RuleChain.outerRule(SLURM).around(USER);

    private static final String ANNEX = "slurm@n2";
    private static final String ANOMALY =
            Checkout.ROOT.resolve("examples/anomaly/job.yaml").toString();

    /** Six tasks that wait for a sign. */
    private static final String HELD =
            """
            tasks:
              - id: %1$s
                each: 6
                needs: [slurm]
                run: |
                  echo "$ORRERY_ITEM" >> "$HOME/%1$s.ran"
                  until [ -e "$HOME/%1$s.go" ]; do sleep 0.1; done
                  echo "$ORRERY_ITEM" > out/item
              - {id: all, inputs: [%1$s], nodes: [n1], run: cat in/*/item > out/items}
            """;

    private static JsonNode anomaly;

    @BeforeClass
    public static void installUnderARunningTask() throws Exception {
        USER.json("run", ANOMALY, "--out", "local");
        USER.json("up", "--nodes", "2");
        String before =
                USER.submit(
                        "tasks: [{id: t, nodes: [n2], run: 'echo > \"$HOME/began\"; until [ -e \"$HOME/go\" ]; do sleep 0.1; done'}]");
        USER.awaitLine("began");
        long pid = USER.node("n2").get("pid").asLong();

        set("conf", SLURM.conf().toString());
        set("pollSeconds", "2");
        console("feature:install orrery-adapter-slurm");
        awaitOpen();

        USER.write("go", "");
        assertThat(USER.json("wait", before).at("/tasks/0/attempts").asInt()).isOne();
        assertThat(USER.node("n2").get("pid").asLong()).isEqualTo(pid);
        // This comes first, since the other tests teach the node that Slurm's queue is slow.
        anomaly =
                USER.json(
                        "wait", USER.json("submit", ANOMALY).get("id").asText(), "--out", "mixed");
    }

    @After
    public void nothingIsLeft() throws Exception {
        SLURM.awaitIdle();
        Checkout.await(
                "the shared folder is empty",
                () -> USER.files(".orrery/cluster/nodes/n2/slurm").isEmpty());
        awaitOpen();
    }

    @Test
    public void theAnomalyExampleRunsPartlyThroughSlurmWithTheSameResult() throws Exception {
        assertThat(anomaly.get("tasks").findValuesAsText("node")).contains(ANNEX);
        assertThat(anomaly.get("tasks").valueStream().map(task -> task.get("node").asText()))
                .containsAnyOf("n1", "n2");
        assertThat(USER.read("mixed/fuse/anomalies.csv"))
                .isNotEmpty()
                .isEqualTo(USER.read("local/fuse/anomalies.csv"));
    }

    @Test
    public void demandsBecomeRequestsAndLogsStatusAndRetriesAreAsEver() throws Exception {
        String id =
                USER.submit(
                        """
                tasks:
                  - id: asks
                    needs: [slurm]
                    slots: 2
                    memory: 300000000
                    devices: {gpu: 1}
                    timeout: 90
                    retries: 1
                    run: echo "$ORRERY_NODE $ORRERY_ATTEMPT gpu $ORRERY_DEVICE"; echo oh no >&2; exit 9
                  - {id: slow, needs: [slurm], timeout: 1, run: sleep 1000}
                """);

        assertThat(USER.type("wait", id).expect(1).toString())
                .contains(
                        "task asks failed on slurm@n2 after 2 attempts: exit status 9",
                        "| oh no",
                        "timed out after 1 s");
        assertThat(USER.type("logs", id, "asks", "--stdout").out()).isEqualTo("slurm@n2 2 gpu 0\n");
        assertThat(SLURM.jobsOf("asks", "%c %m %l %N"))
                .containsExactly("2 287M 2:00 c1", "2 287M 2:00 c1");
    }

    @Test
    public void cancellingEndsWhatRunsAndWhatIsQueued() throws Exception {
        String id =
                USER.submit(
                        """
                tasks:
                  - {id: deaf, each: 3, needs: [slurm], grace: 1, run: 'trap "" TERM; echo $$; sleep 1000 & wait'}
                """);
        Checkout.await(
                "its log can be read", () -> !USER.type("logs", id, "deaf.1").out().isEmpty());
        String pid = USER.type("logs", id, "deaf.1").out().strip();
        String blocker = occupy("--cpus-per-task=1");
        String queued = USER.submit("tasks: [{id: queued, needs: [slurm], run: 'true'}]");
        Checkout.await(
                "it says why it waits",
                () ->
                        USER.task(queued, "queued")
                                .get("reason")
                                .asText()
                                .matches(
                                        "waits in the queue of slurm@n2: Slurm job \\d+ is pending \\(\\w+\\)"));

        USER.json("cancel", queued);
        Checkout.await(
                "the queued job is gone",
                () -> SLURM.jobsOf("queued", "%T").equals(List.of("CANCELLED")));
        USER.json("cancel", id);
        SLURM.run("scancel", blocker);

        Checkout.await("the program is gone", () -> !User.isAlive(pid));
    }

    @Test
    public void neitherAPreemptionNorTheLossOfANodeUsesARetry() throws Exception {
        String id =
                USER.submit(
                        """
                tasks:
                  - id: hardy
                    needs: [slurm]
                    run: |
                      cd "$ORRERY_CHECKPOINT"
                      [ "$ORRERY_ATTEMPT" != 3 ] || exec cp step "$OLDPWD/out"
                      trap 'exit 0' TERM
                      [ -e step ] || { echo 17 > step.tmp; sleep 0.1; mv step.tmp step; }
                      echo "$SLURMD_NODENAME" > "$HOME/hardy.$ORRERY_ATTEMPT"
                      while :; do sleep 0.1; done
                """);
        USER.awaitLine("hardy.1");
        SLURM.run(
                "sbatch",
                "--partition=urgent",
                "--nodes=2",
                "--cpus-per-task=2",
                "--output=/dev/null",
                "--wrap=true");
        String node = USER.awaitLine("hardy.2");
        SLURM.run("scontrol", "update", "NodeName=" + node, "State=DOWN", "Reason=test");

        JsonNode history = USER.json("wait", id, "--out", "hardy").at("/tasks/0/history");
        SLURM.run("scontrol", "update", "NodeName=" + node, "State=RESUME");

        assertThat(history.at("/0/outcome/failure").asText()).endsWith("was preempted");
        assertThat(history.at("/1/outcome/failure").asText()).endsWith("was lost with its node");
        assertThat(USER.read("hardy/hardy/step")).isEqualTo("17\n");
    }

    @Test
    public void refusalsComeInSlurmsOwnWords() throws Exception {
        String id =
                USER.submit(
                        """
                tasks:
                  - {id: big, needs: [slurm], memory: 3000000000, run: 'true'}
                  - {id: long, needs: [slurm], timeout: 7200, run: 'true'}
                """);
        assertThat(USER.type("wait", id).expect(1).toString())
                .contains(
                        "sbatch: error: Memory specification can not be satisfied",
                        "would never start (PartitionTimeLimit)");

        set("partition", "nope");
        Checkout.await(
                "status says why",
                () ->
                        USER.type("status")
                                .out()
                                .contains(
                                        "slurm@n2 takes no new work: sbatch: error: invalid partition specified: nope"));
        set("partition", "main");
    }

    @Test
    public void aGatewayThatIsKilledFindsItsJobsAgain() throws Exception {
        String blocker = occupy("--cpus-per-task=2");
        String id = hold("gateway");

        USER.kill("n2");
        Checkout.await("n2 is lost", () -> USER.node("n2").get("state").asText().equals("lost"));
        USER.json("up");
        USER.kill("n2");
        USER.write("gateway.go", "");
        Checkout.await(
                "jobs end while it is away",
                () -> SLURM.jobsOf("gateway", "%T").contains("COMPLETED"));
        USER.json("up");
        SLURM.run("scancel", blocker);

        assertEachRanOnce(id, "gateway");
    }

    @Test
    public void aControllerThatIsKilledLosesNothing() throws Exception {
        String blocker = occupy("--cpus-per-task=2");
        String id = hold("controller");
        for (String name : SLURM.jobsOf("controller", "%j")) {
            SLURM.awaitSaved(name);
        }

        SLURM.killController();
        USER.write("controller.go", "");
        Checkout.await(
                "tasks end while it is away",
                () -> USER.json("job", id).get("tasks").findValuesAsText("state").contains("done"));
        Checkout.await(
                "status says so",
                () -> USER.type("status").out().contains("Unable to contact slurm controller"));
        SLURM.startController();
        SLURM.run("scancel", blocker);

        assertEachRanOnce(id, "controller");
        assertThat(USER.type("status").out()).containsPattern(ANNEX + " .*linux,slurm");
    }

    @Test
    public void anUpdateOfTheAdapterDisturbsNoJobAndDownEndsThemAll() throws Exception {
        String id = USER.submit("tasks: [{id: left, each: 2, needs: [slurm], run: sleep 1000}]");
        Checkout.await(
                "both run", () -> SLURM.jobsOf("left", "%T").equals(List.of("RUNNING", "RUNNING")));
        console("feature:uninstall orrery-adapter-slurm");
        Checkout.await(
                "status says so",
                () -> USER.type("status").out().contains("until its adapter is installed again"));
        console("feature:install orrery-adapter-slurm");
        console("bundle:update org.orrery.adapter.slurm");
        awaitOpen();
        assertThat(SLURM.jobsOf("left", "%T")).containsExactly("RUNNING", "RUNNING");

        USER.json("down", "--node", "n2");

        SLURM.awaitIdle();
        USER.json("cancel", id);
        USER.json("up");
    }

    /**
     * Submits such a job, and waits until two of its tasks run and two more are in Slurm's queue.
     */
    private static String hold(String task) throws Exception {
        String id = USER.submit(HELD.formatted(task));
        Checkout.await(
                "some run and some wait",
                () ->
                        SLURM.jobsOf(task, "%T").stream()
                                .sorted()
                                .toList()
                                .equals(List.of("PENDING", "PENDING", "RUNNING", "RUNNING")));
        return id;
    }

    private static void assertEachRanOnce(String id, String task) throws Exception {
        JsonNode job = USER.json("wait", id, "--out", task);

        assertThat(USER.read(task + "/all/items")).isEqualTo("1\n2\n3\n4\n5\n6\n");
        assertThat(USER.read(task + ".ran").lines())
                .containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
        assertThat(job.get("tasks").findValuesAsText("attempts")).containsOnly("1");
        assertThat(SLURM.jobsOf(task, "%i")).hasSize(6);
    }

    /** Starts somebody else's job, and returns its id. */
    private static String occupy(String option) throws Exception {
        String id =
                SLURM.run(
                        "sbatch", "--parsable", "--output=/dev/null", option, "--wrap=sleep 1000");
        Checkout.await(
                "it runs",
                () ->
                        SLURM.run("squeue", "--noheader", "--format=%T", "--jobs=" + id)
                                .equals("RUNNING"));
        return id;
    }

    private static void awaitOpen() {
        Checkout.await(
                "the annex is open",
                () -> {
                    JsonNode annex = USER.node("n2").at("/annexes/0");
                    return annex.path("closedBecause").isNull()
                            && annex.at("/offers/slots").asInt() == 4;
                });
    }

    private static void set(String key, String value) throws Exception {
        console("config:property-set -p org.orrery.adapter.slurm " + key + " " + value);
    }

    private static void console(String command) throws Exception {
        USER.type("console", "--node", "n2", command).expect(0);
    }
}
