package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Missions of shell scripts on a standing cluster of three nodes. */
public class MissionsIT {
    @ClassRule public static final User USER = new User();

    private static final String PIPELINE =
            """
        name: %s
        params: {command: 'cp in/raw/* out'}
        buffers: [{id: raw, watch: %1$s/in, nodes: [n2]}, {id: made}]
        applications:
          - {id: first, reads: raw, writes: made, batch: 4, tasks: [{id: t, run: eval "$command"}]}
          - {id: last, reads: made, deliver: {folder: %1$s/out, node: n3}, tasks: [{id: t, run: cp in/made/* out}]}
        """;

    @BeforeClass
    public static void up() throws Exception {
        USER.json("up", "--slots", "1");
    }

    @Test
    public void everyWholeFileComesThroughOnceAndOneThatKeepsFailingIsSetAside() throws Exception {
        start("whole", "! grep -q poison in/raw/* && cp in/raw/* out");
        try (OutputStream slow =
                Files.newOutputStream(
                        Files.createDirectories(USER.path("whole/in")).resolve("slow.txt"))) {
            slow.write("ha".getBytes(UTF_8));
            for (String text : List.of("one", "poison", "two", "a $name; 'with' é")) {
                USER.write("whole/in/" + text + ".txt", text);
            }
            Checkout.await(
                    "the poison is set aside",
                    () -> USER.application("whole", "first").get("setAside").asInt() == 1);
            slow.write("lf".getBytes(UTF_8));
        }

        Checkout.await("the rest is delivered", () -> USER.files("whole/out").size() == 4);

        assertThat(contents("whole/out"))
                .containsExactlyInAnyOrder("one", "two", "a $name; 'with' é", "half");
        assertThat(USER.files("whole/out"))
                .anyMatch(file -> file.toString().matches(".*/one(@\\w+-\\d+){3}\\.txt"));
        assertThat(contents(".orrery/cluster/nodes/n2/state/set-aside/whole/first"))
                .containsExactly("poison");
        assertThat(USER.type("mission", "list").expect(0).out())
                .contains("first set aside poison@", "exit status 1");
        assertThat(USER.path("whole/in")).isEmptyDirectory();
    }

    @Test
    @Category(Heavy.class)
    public void buffersOutlastAChangeAKilledMapperAndARestartOfEveryNode() throws Exception {
        start("lasting", "exec sleep 1000");
        List<String> texts = IntStream.range(0, 10).mapToObj(number -> "item " + number).toList();
        for (String text : texts) {
            USER.write("lasting/in/" + text, text);
        }
        Checkout.await(
                "all have arrived",
                () -> USER.application("lasting", "first").get("waiting").asInt() == 10);

        USER.kill(USER.json("status").get("mapper").asText());
        USER.json("up");
        USER.json("down");
        USER.json("up");
        start("lasting", "cp in/raw/* out");

        Checkout.await(
                "all are committed",
                () ->
                        USER.application("lasting", "last").get("committed").asInt() == 10
                                && USER.files("lasting/out").size() == 10);
        assertThat(contents("lasting/out")).containsExactlyInAnyOrderElementsOf(texts);
        assertThat(USER.application("lasting", "first").get("duplicates").asInt()).isZero();
    }

    @Test
    @Category(Heavy.class)
    public void anEventIsRaisedByAUserOrATaskAndOutlastsThatTasksPreemption() throws Exception {
        USER.json(
                "mission",
                "start",
                USER.write(
                        "events.yaml",
                        """
            scheduler: gang-preempt
            applications:
              - id: watch
                start: {event: look}
                priority: low
                tasks:
                  - id: t
                    nodes: [n1]
                    run: |
                      [ ! -e "$ORRERY_CHECKPOINT/step" ] || exit 0
                      echo seen >> "$ORRERY_EVENTS"
                      cd "$ORRERY_CHECKPOINT"; echo 1 > step.tmp; mv step.tmp step
                      echo "$ORRERY_MISSION $ORRERY_APPLICATION" > "$HOME/watching"; exec sleep 1000
              - {id: urgent, start: {event: hurry}, priority: high, tasks: [{id: t, nodes: [n1], run: 'true'}]}
              - {id: answer, start: {event: seen}, tasks: [{id: t, run: echo answered >> "$HOME/answers"}]}
            """));
        USER.json("mission", "trigger", "events", "look");
        assertThat(USER.awaitLine("watching")).isEqualTo("events watch");

        USER.type("console", "orrery:mission trigger events hurry").expect(0);

        assertThat(USER.awaitLine("answers")).isEqualTo("answered");
        assertThat(USER.application("events", "watch").get("preemptions").asInt()).isEqualTo(1);
        assertThat(USER.type("mission", "trigger", "events", "lok").expect(2).err())
                .contains("its events are look, hurry, seen");
        String rival =
                USER.write(
                        "rival.yaml",
                        "{scheduler: heft, applications: [{id: a, start: {event: e}, tasks: [{id: t, run: 'true'}]}]}");
        assertThat(USER.type("mission", "start", rival).expect(2).err())
                .contains("'events' runs with the scheduler gang-preempt");
        USER.json("mission", "stop", "events", "--discard");
        USER.json("mission", "start", rival);
        assertThat(USER.json("status").get("scheduler").asText()).isEqualTo("heft");
        assertThat(USER.type("mission", "list").out()).doesNotContain("mission events");
    }

    @Test
    public void itemsPassFromOneMissionToAnotherByATopic() throws Exception {
        USER.json(
                "mission",
                "start",
                USER.write(
                        "listener.yaml",
                        """
            buffers: [{id: heard, topic: "sensors/#", nodes: [n2]}]
            applications: [{id: a, reads: heard, deliver: {folder: heard}, tasks: [{id: t, run: cp in/heard/* out}]}]
            """));
        USER.json(
                "mission",
                "start",
                USER.write(
                        "speaker.yaml",
                        "applications: [{id: a, start: {every: 1}, deliver: {topic: sensors/é 1}, tasks: [{id: t, run: echo $ORRERY_JOB > out/x}]}]"));

        Checkout.await("some are heard", () -> USER.files("heard").size() >= 3);
        USER.json("mission", "stop", "speaker");

        assertThat(contents("heard"))
                .doesNotHaveDuplicates()
                .allMatch(text -> text.startsWith("speaker.a."));
    }

    private static void start(String name, String command) throws Exception {
        USER.json(
                "mission",
                "start",
                USER.write(name + ".yaml", PIPELINE.formatted(name)),
                "--set",
                "command=" + command);
    }

    private static List<String> contents(String folder) throws IOException {
        List<String> texts = new ArrayList<>();
        for (Path file : USER.files(folder)) {
            texts.add(Files.readString(file));
        }
        return texts;
    }
}
