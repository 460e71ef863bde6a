package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.RandomAccessFile;
import java.util.List;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

/** Jobs on a standing cluster of three nodes. */
public class JobsIT {
    private static final List<String> SCHEDULERS =
            List.of("gang-deadline", "gang-olb", "gang-preempt", "gang-priority", "heft", "search");

    @ClassRule public static final User USER = new User();

    @BeforeClass
    public static void up() throws Exception {
        USER.write("net.yaml", "nodes: [{id: n1}, {id: n2, labels: [camera], slots: 2}, {id: n3}]");
        USER.json("up", "--network", "net.yaml");
    }

    private static JsonNode run(String yaml, String out) throws Exception {
        return USER.json("wait", USER.submit(yaml), "--out", out);
    }

    @Test
    public void aRunLeavesAProfileThatIsListedCarriedAndUsed() throws Exception {
        String job =
                "{name: learnt, tasks: [{id: a, nodes: [n3], run: head -c 12345 /dev/zero >out/x}]}";
        assertThat(run(job, "learnt").at("/tasks/0/history/0/estimate/basis").asText())
                .isEqualTo("nothing");
        JsonNode profile = USER.json("profiles", "learnt").at("/profiles/0");
        assertThat(profile.get("node").asText()).isEqualTo("n3");
        assertThat(profile.at("/footprints/0/outputBytes").asLong()).isEqualTo(12_345);

        USER.json("profiles", "learnt", "--export", "p.json");
        USER.write(
                "p.json",
                USER.read("p.json").replaceFirst("\"seconds\" : [^,]*", "\"seconds\" : 777"));
        USER.json("profiles", "--import", "p.json");
        String id = run(job, "learnt").get("id").asText();

        assertThat(USER.type("explain", id).expect(0).out())
                .contains(
                        "the estimator profile expected it to take 777.",
                        "by its runs on this node",
                        "of CPU time");
        assertThat(USER.type("profiles", "lernt").expect(2).err())
                .contains("did you mean 'learnt'");
    }

    @Test
    public void aLinkIsMeasuredByItsTransfersAndANodeByItsMonitor() throws Exception {
        run(
                """
                tasks:
                  - {id: make, nodes: [n2], run: head -c 8000000 /dev/urandom >out/x}
                  - {id: read, nodes: [n3], inputs: [make], run: 'true'}
                """,
                "measured");

        Checkout.await(
                "the link has a rate",
                () ->
                        USER.json("status")
                                .get("links")
                                .valueStream()
                                .anyMatch(
                                        link ->
                                                link.get("one").asText().equals("n2")
                                                        && link.get("estimator")
                                                                .asText()
                                                                .equals("transfers")));
        assertThat(USER.node("n3").at("/vitals/cores/count").asDouble()).isPositive();
        assertThat(USER.node("n3").at("/vitals/freeMemoryBytes").asLong()).isPositive();
    }

    @Test
    public void helloRuns() throws Exception {
        String hello = Checkout.ROOT.resolve("examples/hello/job.yaml").toString();
        USER.json(
                "run",
                hello,
                "--cluster",
                USER.cluster().toString(),
                "--set",
                "greeting=$(id); 'hi'",
                "--out",
                "hello");

        assertThat(USER.read("hello/gather/greetings.txt").lines())
                .hasSize(3)
                .allMatch(line -> line.startsWith("$(id); 'hi', "));
    }

    @Test
    public void aTaskFindsItsFilesInputsAndEnvironment() throws Exception {
        USER.write(
                "tools/say.sh",
                "#!/bin/sh\necho \"$ORRERY_TASK $ORRERY_NODE $ORRERY_ATTEMPT $ORRERY_ITEM $version $MODE $(cat)\"\n");
        assertThat(USER.path("tools/say.sh").toFile().setExecutable(true)).isTrue();
        JsonNode job =
                run(
                        """
                        params: {version: 1.10}
                        tasks:
                          - id: make
                            each: [no, 007]
                            needs: [camera, linux]
                            env: {MODE: off}
                            files: [tools]
                            run: tools/say.sh > out/a; echo "$ORRERY_JOB" > "out/é b"; mkdir out/empty
                            keep: true
                          - id: list
                            nodes: [n3]
                            inputs: [make.no, {from: make.007, file: a}]
                            run: all=$(find . | LC_ALL=C sort); echo "$all" > out/found
                        """,
                        "layout");

        assertThat(USER.read("layout/make.007/a")).isEqualTo("make.007 n2 1 007 1.10 off \n");
        assertThat(USER.read("layout/make.no/é b").strip()).isEqualTo(job.get("id").asText());
        assertThat(USER.read("layout/list/found").lines())
                .containsExactly(
                        ".",
                        "./in",
                        "./in/make.007",
                        "./in/make.007/a",
                        "./in/make.no",
                        "./in/make.no/a",
                        "./in/make.no/empty",
                        "./in/make.no/é b",
                        "./out");
    }

    @Test
    public void noTaskCanChangeWhatAnotherReads() throws Exception {
        run(
                """
                tasks:
                  - {id: a, nodes: [n1], run: echo original > out/x}
                  - {id: vandal, nodes: [n1], inputs: [a], run: chmod u+w in/a/x && echo changed >> in/a/x}
                  - {id: reader, nodes: [n1], inputs: [a, vandal], run: cp in/a/x out}
                """,
                "isolated");

        assertThat(USER.read("isolated/reader/x")).isEqualTo("original\n");
    }

    @Test
    public void eachKindOfFailureSaysWhatHappened() throws Exception {
        String id =
                USER.submit(
                        """
                        tasks:
                          - {id: slow, run: "trap 'exit 0' TERM; sleep 600 & wait", timeout: 0.5}
                          - {id: typo, run: [no-such-program]}
                          - {id: escape, run: ln -s /etc/passwd out/link}
                          - {id: maker, run: 'true', env: {PATH: /nowhere}}
                          - {id: picky, run: 'true', inputs: [{from: maker, file: absent.txt}]}
                          - {id: flaky, run: 'echo "try $ORRERY_ATTEMPT"; echo oops >&2; test $ORRERY_ATTEMPT = 2', retries: 3}
                        """);
        JsonNode tasks = USER.type("wait", id, "--json").expect(1).json().get("tasks");

        assertThat(User.withId(tasks, "slow").get("reason").asText())
                .isEqualTo("timed out after 0.5 s");
        assertThat(User.withId(tasks, "typo").get("reason").asText()).isEqualTo("exit status 127");
        assertThat(User.withId(tasks, "escape").get("reason").asText()).contains("out/link");
        assertThat(User.withId(tasks, "picky").get("reason").asText())
                .contains("in/maker", "absent.txt");
        assertThat(User.withId(tasks, "flaky").get("attempts").asInt()).isEqualTo(2);
        assertThat(USER.type("logs", id, "flaky").expect(0).out())
                .isEqualTo("try 2\n--- standard error ---\noops\n");
        assertThat(USER.json("logs", id, "flaky", "--attempt", "1").get("stdout").asText())
                .isEqualTo("try 1\n");
        assertThat(USER.type("logs", id, "flakey").expect(2).err())
                .contains("did you mean 'flaky'?");
    }

    @Test
    public void cancelEndsTheWholeTreeWhileOtherJobsGoOn() throws Exception {
        String id =
                USER.submit(
                        "tasks: [{id: a, run: '(setsid sleep 600 & echo $! > \"$HOME/orphan\"); sleep 600'}]");
        String orphan = USER.awaitLine("orphan");
        run("tasks: [{id: other, each: 8, run: 'true'}]", "beside");
        assertThat(User.isAlive(orphan)).isTrue();

        assertThat(USER.json("cancel", id).get("state").asText()).isEqualTo("cancelled");
        assertThat(User.isAlive(orphan)).isFalse();
        USER.type("wait", id).expect(1);
    }

    @Test
    public void ctrlCOnRunCancelsItsJob() throws Exception {
        USER.write("long.yaml", "tasks: [{id: a, run: 'echo $$ > \"$HOME/long\"; sleep 600'}]");
        User.Started run = USER.start("run", "long.yaml", "--cluster", USER.cluster().toString());
        String task = USER.awaitLine("long");
        User.signal("INT", run.process().pid());

        run.finish().expect(130);
        assertThat(User.isAlive(task)).isFalse();
    }

    @Test
    public void aTaskThatNoNodeCanTakeWaitsAndSaysWhy() throws Exception {
        String id = USER.submit("tasks: [{id: a, run: 'true', needs: [camera], slots: 3}]");

        assertThat(USER.json("job", id).get("state").asText()).isEqualTo("waiting");
        assertThat(USER.type("job", id).expect(0).out())
                .contains(
                        "no node can take it (n1, n3: no label 'camera'; n2: too few slots (2 of 3))");
        USER.json("cancel", id);
    }

    @Test
    @Category(Heavy.class)
    public void aJobWiderThanTheMapsWindowRunsEachTaskOnce() throws Exception {
        run(
                """
                tasks:
                  - {id: t, each: 1200, run: 'echo $ORRERY_ITEM >> "$HOME/ran"; echo $ORRERY_ITEM > out/n'}
                  - {id: all, inputs: [t], run: cat in/*/n > out/all}
                """,
                "window");

        assertThat(USER.read("ran").lines()).hasSize(1200).doesNotHaveDuplicates();
        assertThat(USER.read("window/all/all").lines()).hasSize(1200).doesNotHaveDuplicates();
    }

    @Test
    @Category(Heavy.class)
    public void anOutputLargerThanAHeapCrossesBetweenNodes() throws Exception {
        // .ci/full makes it 2 GB.
        long bytes = Long.getLong("orrery.largeMegabytes", 300) << 20;
        run(
                """
                tasks:
                  - {id: make, nodes: [n2], run: 'head -c %d /dev/urandom | tee out/big | cksum > out/sum'}
                  - {id: use, nodes: [n3], inputs: [make], run: 'cksum < in/make/big > out/sum; cmp out/sum in/make/sum'}
                """
                        .formatted(bytes),
                "large");

        assertThat(USER.read("large/use/sum")).endsWith(" " + bytes + "\n");
    }

    @Test
    @Category(Heavy.class)
    public void aShippedFileCrossesToANodeOnce() throws Exception {
        long bytes = 100L << 20;
        try (RandomAccessFile model = new RandomAccessFile(USER.path("model.bin").toFile(), "rw")) {
            model.setLength(bytes);
        }
        String job =
                "name: %s\ntasks: [{id: a, nodes: [n3], files: [model.bin], run: test -s model.bin}]";
        run(job.formatted("first"), "shipped");
        // Without a transport, a second transfer could only fail.
        String transports = "orrery-transport-http orrery-transport-chunks";
        USER.type("console", "--node", "n3", "feature:uninstall " + transports).expect(0);
        try {
            assertThat(run(job.formatted("first"), "shipped").get("state").asText())
                    .isEqualTo("done");
            String other = USER.submit(job.formatted("second"));
            Checkout.await(
                    "the reason shows",
                    () ->
                            USER.task(other, "a")
                                    .get("reason")
                                    .asText()
                                    .contains("no data transport is installed"));
            USER.json("cancel", other);
        } finally {
            USER.type("console", "--node", "n3", "feature:install " + transports).expect(0);
        }
    }

    @Test
    public void theConsoleHasTheSameCommands() throws Exception {
        USER.write(
                "console.yaml", "params: {word: x}\ntasks: [{id: a, run: echo \"$word\" > out/x}]");
        String id =
                USER.json(
                                "console",
                                "--node",
                                "n2",
                                "orrery:submit",
                                "console.yaml",
                                "--set",
                                "word=it's $5; \"ok\"")
                        .get("id")
                        .asText();
        USER.type("console", "--node", "n3", "orrery:wait " + id + " --out console").expect(0);

        assertThat(USER.read("console/a/x")).isEqualTo("it's $5; \"ok\"\n");
        assertThat(USER.type("console", "orrery:job nothing").expect(2).out())
                .contains("there is no job 'nothing'");
        assertThat(USER.type("console", "orrery:sign", "console.yaml").expect(2).out())
                .contains("is not a jar");
        assertThat(USER.type("console", "bundle:list", "-s").expect(0).out())
                .contains("org.orrery.scheduler.heft");

        Commands commands =
                new Commands(
                        new Caller(
                                System.out,
                                System.err,
                                0,
                                Checkout.DISTRIBUTION,
                                USER.path(""),
                                USER.cluster()));
        assertThat(commands.complete(List.of("logs"), "console-")).containsExactly(id);
        assertThat(commands.complete(List.of("logs", "--attempt", "1", id), ""))
                .containsExactly("a");
        assertThat(commands.complete(List.of("scheduler"), "")).isEqualTo(SCHEDULERS);
        assertThat(commands.complete(List.of("wait", id), "--o")).containsExactly("--out");
    }

    @Test
    @Category(Heavy.class)
    public void aWideJobIsWatchedByItsCountsAndEndsWithEveryResult() throws Exception {
        USER.write(
                "wide.yaml",
                "tasks: [{id: t, each: 300, run: 'ls in && echo $((item % 2)) >out/parity'}]");

        String progress = USER.type("run", "wide.yaml", "--out", "wide").expect(0).err();

        assertThat(progress).contains(" waiting").doesNotContain("done on");
        assertThat(USER.path("wide").toFile().list()).hasSize(300);
        assertThat(USER.path("wide/t.299/parity")).hasContent("1");
        assertThat(USER.path("wide/t.300/parity")).hasContent("0");
    }

    @Test
    @Category(Heavy.class)
    public void aJobTooLargeForTheMappersHeapIsRefusedWithAdvice() throws Exception {
        for (int tasks : List.of(130_000, 700_000)) {
            USER.write("huge.yaml", "tasks: [{id: t, each: %d, run: 'true'}]".formatted(tasks));
            assertThat(USER.type("submit", "huge.yaml").expect(2).err())
                    .contains("ORRERY_NODE_OPTS=-Xmx");
        }
    }

    @Test
    public void theSchedulerIsShownAndAnUnknownOneRefused() throws Exception {
        JsonNode shown = USER.json("scheduler", "search");
        assertThat(shown.get("active").asText()).isEqualTo("search");
        assertThat(shown.get("available")).map(JsonNode::asText).isEqualTo(SCHEDULERS);
        assertThat(USER.type("scheduler", "best").expect(2).err())
                .contains("installed: " + String.join(", ", SCHEDULERS));
    }
}
