package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/**
 * The example missions: simulated, and live through a preemption, a killed mapper and a restart of
 * every node.
 */
public class ExampleMissionsIT {
    private static final Path EXAMPLES = Checkout.ROOT.resolve("examples");

    @Rule public final User user = new User();

    @Test
    public void simulatedTheDeadlineSchedulerKeepsUpAndPreemptsOnlyWhereItMust() throws Exception {
        for (String mission : List.of("planetary-mapping", "object-tracking")) {
            JsonNode preempt = simulate(mission, "gang-preempt");
            JsonNode deadline = simulate(mission, "gang-deadline");

            assertThat(deadline.get("throughputBytesPerSecond").asDouble())
                    .isBetween(0.95 * 650_000, 650_000.0);
            assertThat(
                            User.withId(deadline.get("applications"), "sar")
                                    .get("worstResponseSeconds")
                                    .asDouble())
                    .isBetween(20.0, 60.0);
            assertThat(preemptions(preempt))
                    .isPositive()
                    .isGreaterThanOrEqualTo(2 * preemptions(deadline));
        }
    }

    /** At this rate images arrive between the simulator's idle steps. */
    @Test
    public void aSimulatedRunThatPreemptsWaitsOnlyForItsVictimToGo() throws Exception {
        JsonNode mission =
                Checkout.answer(
                        "simulate",
                        file("planetary-mapping"),
                        "--json",
                        "--set=ingress=400000",
                        "--set=duration=1400");

        assertThat(
                        User.withId(mission.get("applications"), "sar")
                                .get("worstResponseSeconds")
                                .asDouble())
                .isCloseTo(20.5, within(0.05));
    }

    @Test
    public void aSweepGivesEachValueItsOwnSimulation() throws Exception {
        JsonNode points =
                Checkout.answer(
                                "simulate",
                                file("drone-survey"),
                                "--json",
                                "--set=duration=100",
                                "--sweep=ingress=100000,200000")
                        .get("points");

        assertThat(points)
                .extracting(point -> point.at("/mission/throughputBytesPerSecond").asDouble())
                .containsExactly(200_000.0, 400_000.0);
    }

    @Test
    @Category(Heavy.class)
    public void planetaryMappingAccountsForEveryImage() throws Exception {
        flyThePapers("planetary-mapping", 294, 5);
    }

    @Test
    @Category(Heavy.class)
    public void objectTrackingAccountsForEveryImageAndAnswersEachTarget() throws Exception {
        flyThePapers("object-tracking", 296, 4);
    }

    @Test
    @Category(Heavy.class)
    public void theDroneSurveySearchesEveryFrameAndFindsEachObject() throws Exception {
        user.json("up", "--network", EXAMPLES.resolve("drone-survey/network.yaml").toString());
        start("drone-survey", "camera1=one", "camera2=two", "downlink=down");

        throughFaults(List.of(camera("one", 0, 199), camera("two", 200, 399)), "n3");

        Checkout.await(
                "all are fused",
                () ->
                        user.application("drone-survey", "fuse").get("committed").asInt() >= 400
                                && user.application("drone-survey", "fuse")
                                                .get("undelivered")
                                                .asInt()
                                        == 0);
        List<String> lines = new ArrayList<>();
        for (Path map : user.files("down")) {
            lines.addAll(Files.readAllLines(map));
        }
        assertThat(lines)
                .filteredOn(line -> line.startsWith("searched"))
                .extracting(line -> line.split("@", 2)[0])
                .hasSize(400)
                .doesNotHaveDuplicates();
        assertThat(
                        lines.stream()
                                .filter(line -> line.startsWith("object"))
                                .map(line -> line.split(" ", 4)[2])
                                .distinct())
                .hasSize(4);
    }

    /** The frames' results and the radar's fill three of the compression's batches, or nearly. */
    private void flyThePapers(String mission, int frames, int leastRadarRuns) throws Exception {
        user.json("up", "--network", EXAMPLES.resolve("payload/testbed.yaml").toString());
        start(mission, "camera=camera", "downlink=down");

        throughFaults(List.of(camera("camera", 0, frames - 1)), "n4");

        Checkout.await(
                "all is done",
                () ->
                        user.application(mission, "filter").get("committed").asInt() >= frames
                                && user.mission(mission)
                                        .get("applications")
                                        .valueStream()
                                        .allMatch(
                                                each ->
                                                        each.get("running").isEmpty()
                                                                && each.get("undelivered").asInt()
                                                                        == 0));
        List<String> packed = new ArrayList<>();
        for (Path file : user.files("down")) {
            try (ZipFile zip = new ZipFile(file.toFile())) {
                zip.stream().map(ZipEntry::getName).forEach(packed::add);
            }
        }
        JsonNode view = user.mission(mission);
        int radarRuns = User.withId(view.get("applications"), "sar").get("runs").asInt();
        assertThat(radarRuns).isGreaterThanOrEqualTo(leastRadarRuns);
        assertThat(User.withId(view.get("applications"), "filter").get("committed").asInt())
                .isEqualTo(frames);
        assertThat(
                        packed.size()
                                + User.withId(view.get("buffers"), "products").get("items").asInt())
                .isEqualTo(frames + radarRuns);
        assertThat(packed)
                .hasSizeGreaterThanOrEqualTo(200)
                .filteredOn(name -> name.startsWith("frame"))
                .extracting(name -> name.split("@", 2)[0])
                .doesNotHaveDuplicates();
        assertThat(view.get("applications"))
                .allMatch(
                        each ->
                                each.get("duplicates").asInt()
                                                + each.get("dropped").asInt()
                                                + each.get("setAside").asInt()
                                        == 0);
    }

    /** The cameras go on meanwhile. */
    private void throughFaults(List<Process> cameras, String wanted) throws Exception {
        user.json("scheduler", "gang-preempt");
        Checkout.await(
                "a run has been preempted",
                () -> {
                    user.json(
                            "wait",
                            user.submit(
                                    "{priority: high, tasks: [{id: t, modes: [{cpu: 3}], run: 'true'}, {id: u, nodes: [%s], run: 'true'}]}"
                                            .formatted(wanted)));
                    return preemptions(user.json("mission", "list").at("/missions/0")) > 0;
                });
        user.kill(user.json("status").get("mapper").asText());
        user.json("mission", "list");
        user.json("up");
        user.json("down");
        user.json("up");
        for (Process camera : cameras) {
            assertThat(camera.waitFor()).isZero();
        }
    }

    private void start(String mission, String... settings) throws Exception {
        user.json(
                Stream.concat(
                                Stream.of("mission", "start", file(mission)),
                                Stream.of(settings).map(setting -> "--set=" + setting))
                        .toArray(String[]::new));
    }

    private Process camera(String folder, int first, int last) throws IOException {
        return new ProcessBuilder(
                        "java",
                        "-jar",
                        EXAMPLES.resolve("payload/target/payload.jar").toString(),
                        "camera",
                        user.path(folder).toString(),
                        "" + first,
                        "" + last,
                        "5")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static JsonNode simulate(String mission, String scheduler) throws IOException {
        return Checkout.answer(
                "simulate",
                file(mission),
                "--json",
                "--scheduler",
                scheduler,
                "--set=ingress=650000",
                "--set=duration=1000",
                "--set=sarDeadline=60");
    }

    private static int preemptions(JsonNode mission) {
        return mission.get("applications")
                .valueStream()
                .mapToInt(each -> each.get("preemptions").asInt())
                .sum();
    }

    private static String file(String mission) {
        return EXAMPLES.resolve(mission).resolve("mission.yaml").toString();
    }
}
