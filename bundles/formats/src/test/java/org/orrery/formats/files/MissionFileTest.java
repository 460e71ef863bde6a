package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Job;
import org.orrery.api.model.Priority;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Modes;
import org.orrery.protocol.mission.Outlet;

public class MissionFileTest {
    private static final String BUFFER = "buffers: [{id: raw, limit: 10}]\n";

    private static final String WHOLE =
            """
            name: mapping
            scheduler: gang-preempt
            params: {late: 20}
            buffers:
              - {id: images, watch: camera, nodes: [n1], limit: 2000, whenFull: drop-oldest, quiet: 5}
              - {id: edges, topic: a/+/#}
            applications:
              - id: filter
                tasks: [{id: t, run: 'true', seconds: 1, secondsPerItem: 3}]
                reads: images
                writes: edges
                batch: 10
                parallel: 2
                raise: [{items: 100, to: high}]
                deadline: ${late}
              - {id: pack, job: jobs/pack.yaml, start: {event: go}, deliver: {folder: /down, node: n1}}
            """;

    @Rule public final Workspace workspace = new Workspace();

    @Test
    public void everyKeyIsRead() throws Exception {
        workspace.write(
                "jobs/pack.yaml", "{priority: low, deadline: 9, tasks: [{id: pack, run: 'true'}]}");

        MissionFile file = read(WHOLE, Map.of("late", "60"));

        assertThat(file.mission())
                .isEqualTo(
                        new Mission(
                                "mapping",
                                "gang-preempt",
                                List.of(
                                        new Buffer(
                                                "images",
                                                workspace.path("camera").toString(),
                                                null,
                                                List.of("n1"),
                                                2000,
                                                Buffer.WhenFull.DROP_OLDEST,
                                                5),
                                        new Buffer(
                                                "edges",
                                                null,
                                                "a/+/#",
                                                List.of(),
                                                10_000,
                                                Buffer.WhenFull.WAIT,
                                                2)),
                                List.of(
                                        new Application(
                                                "filter",
                                                "images",
                                                "edges",
                                                new Application.Start(1, null, null),
                                                10,
                                                2,
                                                Priority.MEDIUM,
                                                List.of(new Application.Raise(100, Priority.HIGH)),
                                                60.0,
                                                null),
                                        new Application(
                                                "pack",
                                                null,
                                                null,
                                                new Application.Start(null, null, "go"),
                                                1000,
                                                1,
                                                Priority.LOW,
                                                List.of(),
                                                9.0,
                                                new Outlet("/down", null, "n1")))));
        Job filter = file.jobs().get("filter").job();
        assertThat(filter.name()).isEqualTo("mapping.filter");
        assertThat(Modes.inRun(Workspace.mode(filter, 0), 4, List.of()).seconds()).isEqualTo(13);
    }

    @Test
    public void aJobSeesItsMissionsParametersWhosePathsStartFromTheMissionsFile() throws Exception {
        Path model = workspace.write("model.bin", "x");
        workspace.write(
                "jobs/a.yaml",
                "{params: {own: 1, both: job}, tasks: [{id: a, files: ['${model}']}]}");

        JobFile job =
                read(
                                "{params: {model: model.bin, both: mission}, applications: [{id: a, job: jobs/a.yaml, start: {every: 1}}]}",
                                Map.of())
                        .jobs()
                        .get("a");

        assertThat(job.job().params())
                .isEqualTo(Map.of("own", "1", "both", "mission", "model", "model.bin"));
        assertThat(job.files()).containsEntry("model.bin", model.toRealPath());
    }

    @Test
    public void aFolderFromSetStartsFromTheWorkingFolder() throws Exception {
        assertThat(
                        read(
                                        "{params: {at: a}, buffers: [{id: b, watch: '${at}/in'}], applications: [{id: a, reads: b, tasks: [{id: t}]}]}",
                                        Map.of("at", "here"))
                                .mission()
                                .buffers()
                                .get(0)
                                .watch())
                .isEqualTo(Path.of("here/in").toAbsolutePath().toString());
    }

    @Test
    public void aMistakeInABufferIsPlacedAndNamed() throws IOException {
        Map<String, String> mistakes =
                Map.of(
                        "watch: a, topic: b", "cannot have both 'watch' and 'topic'",
                        "whenFull: drop", "must be drop-oldest, drop-newest or wait",
                        "limit: 0", "a whole number from 1 to 100,000",
                        "nodes: [n1]", "for a buffer with 'watch' or 'topic'",
                        "watch: .", "holds the mission's own file",
                        "watch: ~/camera", "with no '~'",
                        "topic: a/#/b", "is no topic filter",
                        "topic: orrery/x", "those of clusters themselves",
                        "watch: a}, {id: c, watch: ./a/", "takes the files of this folder already",
                        "limit: 1}, {id: b", "duplicate buffer id 'b'");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            assertThat(
                            workspace.refusal(
                                    "applications: [{id: a}]\nbuffers: [{id: b, "
                                            + mistake.getKey()
                                            + "}]"))
                    .startsWith("2:")
                    .contains(mistake.getValue());
        }
    }

    @Test
    public void theRootOfClustersTopicsIsTheirsToo() throws IOException {
        assertThat(
                        workspace.refusal(
                                "applications: [{id: a, start: {every: 1}, tasks: [{id: t}], deliver: {topic: orrery}}]"))
                .contains("those of clusters themselves");
    }

    @Test
    public void aMistakeInAnApplicationIsPlacedAndNamed() throws IOException {
        Map<String, String> mistakes =
                Map.of(
                        "reads: row", "unknown buffer 'row'; did you mean 'raw'?",
                        "priority: low", "needs a value for 'start'",
                        "start: {items: 1}", "needs 'reads'",
                        "reads: raw, start: {items: 11}", "would never start",
                        "start: {every: 1, event: e}", "cannot have both 'every' and 'event'",
                        "start: {every: 0}", "seconds above 0",
                        "start: {every: 1}, batch: 2", "for an application with 'reads'",
                        "reads: raw, job: a.yaml", "cannot have both 'job' and 'tasks'",
                        "reads: raw, deliver: {node: n1}", "needs one of 'folder', 'topic'",
                        "reads: raw, deliver: {topic: a/+}", "cannot be delivered to 'a/+'");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            assertThat(
                            workspace.refusal(
                                    BUFFER
                                            + "applications: [{id: a, tasks: [{id: t}], "
                                            + mistake.getKey()
                                            + "}]"))
                    .startsWith("2:")
                    .contains(mistake.getValue());
        }
        assertThat(
                        workspace.refusal(
                                BUFFER + "applications: [{id: a, reads: raw, job: gone.yaml}]"))
                .startsWith("2:")
                .contains("there is no job file");
        assertThat(workspace.refusalOfTaskWith("secondsPerItem: 1"))
                .startsWith("3:")
                .contains("use 'seconds' here");
        assertThat(
                        workspace.refusal(
                                BUFFER
                                        + "applications: [{id: a, reads: raw, tasks: [{id: t}]}]\nsimulation: {applications: {b: {}}}"))
                .startsWith("3:")
                .contains("'b' is no application");
    }

    private MissionFile read(String yaml, Map<String, String> overrides)
            throws IOException, BadInput {
        return MissionFile.read(workspace.write("mission.yaml", yaml), overrides);
    }
}
