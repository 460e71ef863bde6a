package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.RuleChain;
import org.openqa.selenium.Keys;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;

/** The dashboard and reports, in a browser, by the keyboard. */
public class DashboardIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>";
    private static final String STATE = ".heading .badge";
    private static final String TASKS = "table[aria-label=Tasks] tbody tr";

    private static final User USER = new User();
    private static final Browser BROWSER = new Browser();

    @ClassRule public static final RuleChain RULES = RuleChain.outerRule(BROWSER).around(USER);

    private static String url;

    @BeforeClass
    public static void up() throws Exception {
        USER.json("up");
        url = serve();
    }

    private static String serve(String... options) throws Exception {
        User.Started ui =
                USER.start(
                        Stream.concat(Stream.of("ui", "--no-browser"), Stream.of(options))
                                .toArray(String[]::new));
        Checkout.await(
                "ui gives its address",
                () -> Files.readString(ui.out()).endsWith("\n") || !ui.process().isAlive());
        assertThat(Files.readString(ui.out()))
                .as(Files.readString(ui.err()))
                .startsWith("http://127.0.0.1:");
        return Files.readString(ui.out()).strip();
    }

    @After
    public void tidyUp() throws Exception {
        JsonNode status = USER.call("status", "--json").expect(0).json();
        for (JsonNode job : status.get("jobs")) {
            if (Set.of("waiting", "running").contains(job.get("state").asText())) {
                USER.call("cancel", job.get("id").asText());
            }
        }
        if (status.get("nodes")
                .valueStream()
                .anyMatch(node -> !node.get("state").asText().equals("up"))) {
            USER.json("up");
        }
        assertThat(BROWSER.faults()).as("what scripts have thrown").isEmpty();
    }

    private static void submit(String yaml) throws Exception {
        BROWSER.find("input[name=job]")
                .sendKeys(USER.path(USER.write("sent.yaml", yaml)).toString());
        BROWSER.press("Submit");
    }

    private static void cancel() {
        BROWSER.press("Cancel job");
        BROWSER.awaitText("dialog[open]", "Cancel .*\\?");
        BROWSER.type(Keys.TAB, Keys.ENTER);
        BROWSER.awaitText(STATE, "cancelled");
    }

    @Test
    public void aJobIsSubmittedAndWatchedToItsEndAndItsMarkupStaysText() throws Exception {
        BROWSER.open(url);
        BROWSER.press("Jobs");
        BROWSER.press("Submit a job");
        submit("tasks: [{id: '<b>x</b>', run: 'true'}]");
        BROWSER.awaitText("dialog .problems", "sent.yaml:1:14: '<b>x</b>' cannot be a task's id");

        BROWSER.find("input[name=file]")
                .sendKeys(
                        USER.path(USER.write("say.sh", "#!/bin/sh\necho \"$word\"\n")).toString());
        BROWSER.find("textarea").sendKeys("word=" + MARKUP);
        submit(
                """
                name: "%s"
                params: {word: none}
                tasks:
                - {id: talk, nodes: [n2], files: [say.sh], run: './say.sh; echo x >out/x; until [ -e "$HOME/go" ]; do sleep 0.1; done'}
                - {id: next, nodes: [n3], inputs: [talk], run: cp in/talk/x out}
                """
                        .formatted(MARKUP));
        BROWSER.awaitText(TASKS, "talk running n2.*\nnext waiting n3 .*waits for talk");
        BROWSER.press("talk");
        BROWSER.awaitText(".log", Pattern.quote(MARKUP));
        BROWSER.find("aside:focus");
        assertThat(BROWSER.text("h1")).isEqualTo(MARKUP);
        assertThat(BROWSER.script("return document.querySelectorAll('main img, main b').length"))
                .isEqualTo(0L);

        USER.write("go", "");
        BROWSER.awaitText(STATE, "done");
        BROWSER.awaitText(".legend", "critical path.*as planned.*transfer");
        BROWSER.find("canvas").sendKeys(Keys.ARROW_DOWN);
        BROWSER.awaitText("aside", "next .*Fetched \\d+ B from n2");
        BROWSER.press("Graph");
        BROWSER.find(".graph .edge");

        String id = BROWSER.text(".heading code");
        USER.type("report", id, "--out", "report.html").expect(0);
        BROWSER.open(USER.path("report.html").toUri().toString());
        BROWSER.awaitText("table[aria-label='Critical path'] tbody tr", "talk n2 .*\nnext n3");
        assertThat(BROWSER.text("h1")).isEqualTo(MARKUP);
        assertThat(
                        BROWSER.script(
                                "return document.querySelectorAll('img, b').length + performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    @Category(Heavy.class)
    public void aLostNodeShowsAsAReMapAndThePageOutlivesItsMapper() throws Exception {
        String mapper = USER.json("status").get("mapper").asText();
        String worker = mapper.equals("n3") ? "n2" : "n3";
        String id = USER.submit("tasks: [{id: hold, each: 3, run: sleep 600}]");
        BROWSER.open(url + "#/jobs/" + id);
        BROWSER.awaitText(TASKS, "(?s)running.*running.*running");

        USER.kill(worker);
        BROWSER.awaitText(".legend", "lost with its node");
        BROWSER.press("Timeline");
        BROWSER.awaitText(
                "table[aria-label=Events] tr",
                "(?s)re-map \\w+ moved 1 task of "
                        + id
                        + " from "
                        + worker
                        + " to .*loss "
                        + worker
                        + " was lost");

        // With one node dead and two frozen, nothing can answer.
        List<String> others =
                Stream.of("n1", "n2", "n3").filter(node -> !node.equals(worker)).toList();
        for (String node : others) {
            USER.signalNode("STOP", node);
        }
        try {
            BROWSER.awaitText(".staleness", "This data is stale.* Last updated \\d+ s ago");
        } finally {
            USER.kill(mapper);
            USER.signalNode("CONT", others.get(others.get(0).equals(mapper) ? 1 : 0));
        }
        BROWSER.awaitText(
                "table[aria-label=Events] tr",
                "(?s)loss " + mapper + " was lost.*loss " + worker + " was lost");
        BROWSER.awaitText(".pulse", "Live");

        BROWSER.press(id);
        cancel();
        BROWSER.press("Retry");
        BROWSER.awaitText(STATE, "running");
        cancel();
        assertThat(USER.json("job", id).get("round").asInt()).isEqualTo(1);
    }

    @Test
    public void aNodeIsDrainedAndTheSchedulerSwitched() throws Exception {
        String node = USER.json("status").get("mapper").asText().equals("n3") ? "n2" : "n3";
        BROWSER.open(url);

        BROWSER.press("Drain " + node);
        BROWSER.awaitText("table[aria-label=Nodes] tr", node + " draining");
        assertThat(USER.node(node).get("draining").asBoolean()).isTrue();
        BROWSER.press("Resume " + node);
        BROWSER.awaitText("table[aria-label=Nodes] tr", node + " up");

        BROWSER.find("select").sendKeys("heft");
        BROWSER.press("Switch");
        BROWSER.awaitText("#scheduler", "heft");
        BROWSER.press("Plug-ins");
        BROWSER.awaitText(".chip", "heft in use");
        USER.json("scheduler", "search");
    }

    @Test
    public void aJobOfTenThousandTasksIsDrawnAndSearched() throws Exception {
        String id =
                USER.submit(
                        "tasks: [{id: part, each: 9999, run: sleep 600}, {id: sum, inputs: [part], run: 'true'}]");
        BROWSER.open(url + "#/jobs/" + id);
        BROWSER.awaitText("section[aria-label=Tasks] footer", "1–25 of 10,000");
        BROWSER.awaitText(".legend", "running.*still to come");

        BROWSER.type("/", "part.7777");
        BROWSER.awaitText(TASKS, "^part.7777 waiting [^\n]*$");
        BROWSER.press("Graph");
        BROWSER.find(".graph .edge");
        assertThat(
                        BROWSER.script(
                                "return [...document.querySelectorAll('.graph text')].map(each => each.textContent)"))
                .isEqualTo(List.of("part", "0 / 9,999 done", "sum", "waiting"));
        cancel();
    }

    @Test
    public void aMissionShowsItsBuffersAndDeadlines() throws Exception {
        USER.json(
                "mission",
                "start",
                USER.write(
                        "mission.yaml",
                        """
                name: look
                buffers: [{id: shots, watch: camera, nodes: [n1], limit: 9, quiet: 0}]
                applications: [{id: count, reads: shots, start: {items: 5}, deadline: 2m, tasks: [{id: a, run: 'true'}]}]
                """));
        Files.move(
                USER.path(USER.write("shot", "12345")),
                Files.createDirectories(USER.path("camera")).resolve("shot"));

        BROWSER.open(url + "#/missions");

        BROWSER.awaitText("tr", "(?s)count medium .*/ 2 min.*shots 1 / 9 5 B");
        USER.json("mission", "stop", "look", "--discard");
    }

    @Test
    public void aReaderGetsNoButtonsAndAnAddressWithoutItsSecretNothing() throws Exception {
        USER.write("viewer/cluster.json", USER.read(".orrery/cluster/cluster.json"));
        Authority.open(USER.cluster())
                .issue("viewer", Role.READER, List.of())
                .writeTo(USER.path("viewer"));

        BROWSER.open(serve("--cluster", "viewer"));
        BROWSER.awaitText(".who", "viewer, who can only look");
        BROWSER.awaitText("table[aria-label=Nodes] tr", "n3");
        assertThat(BROWSER.text("main button")).isEmpty();

        BROWSER.open(url.replaceFirst("/[0-9a-f]{32}/ui/", "/" + "0".repeat(32) + "/v1/cluster"));
        BROWSER.awaitText("body", "open the address that 'orrery ui' printed");
    }

    @Test
    public void plansAndSimulationsHaveReports() throws Exception {
        USER.write(
                "two.yaml",
                "tasks: [{id: a, seconds: 1m, nodes: [x]}, {id: b, seconds: 30, nodes: [y], inputs: [{from: a, bytes: 10MB}]}]");
        USER.write(
                "net.yaml",
                "{nodes: [{id: x}, {id: y}], links: [{between: [x, y], bytesPerSecond: 1MB/s}]}");
        for (String command : List.of("plan", "simulate")) {
            USER.call(command, "two.yaml", "--network", "net.yaml", "--report", command + ".html")
                    .expect(0);

            BROWSER.open(USER.path(command + ".html").toUri().toString());

            BROWSER.awaitText(".shares > div", "Running 90.0 s 90%.*\nTransfers 10.0 s 10%");
        }
    }
}
