package org.orrery.formats.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.files.kinds.UserFile;
import org.orrery.formats.wire.Json;

public class ProfileFileTest {
    @Rule public final Workspace workspace = new Workspace();

    private String refusal(String profiles) throws IOException {
        return workspace.refusal(workspace.write("p.yaml", "profiles:\n" + profiles), Map.of());
    }

    @Test
    public void whatIsWrittenIsReadBack() throws Exception {
        List<Profile> profiles =
                List.of(
                        new Profile(
                                new Profile.Kind("", "007", 0, "1e5"),
                                "n1",
                                1,
                                1,
                                3,
                                List.of(new Footprint(0, 1e-4, 0, 0, 1, 0, 0))),
                        new Profile(
                                new Profile.Kind("Zoë's \"job\"/1", "t.*", 2, "null"),
                                "n-2",
                                0.5,
                                8,
                                5_000_000_000L,
                                List.of(new Footprint(1L << 40, 12.5, 3, 9, 3.25, 77, 5))));

        assertThat(
                        ProfileFile.read(
                                        workspace.write(
                                                "p.json",
                                                Json.pretty(new ProfileFile(profiles).contents())))
                                .profiles())
                .isEqualTo(profiles);
    }

    @Test
    public void aProfileCanBeTypedWithOnlyItsTime() throws Exception {
        Path file =
                workspace.write(
                        "p.yaml",
                        "profiles: [{job: j, task: t, node: n1, footprints: [{seconds: 4}]}]");

        assertThat(UserFile.read(file, Map.of()))
                .isEqualTo(
                        new ProfileFile(
                                List.of(
                                        new Profile(
                                                new Profile.Kind("j", "t", 0, ""),
                                                "n1",
                                                1,
                                                1,
                                                1,
                                                List.of(new Footprint(0, 4, 4, 4, 1, 0, 0))))));
    }

    @Test
    public void faultsAreNamedWithTheirPlace() throws Exception {
        String profile = "- {job: j, task: t, node: n1, footprints: [%s]}\n";

        assertThat(refusal(profile.formatted("{seconds: -1}")))
                .startsWith("2:54: 'seconds' must be a number of seconds");
        assertThat(refusal(profile.formatted("{seconds: 1, busySeconds: 2}")))
                .contains("no more than 'seconds'");
        assertThat(refusal(profile.formatted("{seconds: 1, threads: 0}")))
                .contains("threads from 1");
        assertThat(refusal(profile.formatted("{second: 1}"))).contains("did you mean 'seconds'");
        assertThat(refusal(profile.formatted(""))).contains("'footprints' is empty");
        assertThat(refusal(profile.formatted("{seconds: 1},".repeat(13))))
                .contains("12 footprints at most");
        assertThat(refusal(profile.formatted("{seconds: 1}").repeat(2)))
                .startsWith("3:3: ")
                .contains("profile of 't' on n1");
        assertThat(refusal("  []\nformat: 2")).contains("only format 1");
    }

    @Test
    public void itsContentsComeBackFromTheBodyOfARequestUnlessTheyMakeNoProfiles()
            throws Exception {
        ProfileFile file =
                new ProfileFile(
                        List.of(
                                new Profile(
                                        new Profile.Kind("j", "t", 1, "ab"),
                                        "n1",
                                        2,
                                        3,
                                        4,
                                        List.of(new Footprint(0, 1, 0, 0, 1, 0, 0)))));
        String body = Json.pretty(file.contents());

        assertThat(posted(body)).isEqualTo(file);
        assertThatThrownBy(() -> posted(body.replace("n1", "n 1")))
                .isInstanceOf(Json.Malformed.class);
        assertThatThrownBy(() -> posted("{\"format\": 2, \"profiles\": []}"))
                .hasMessageContaining("format 2");
    }

    private static ProfileFile posted(String body) throws IOException {
        return Json.read(new ByteArrayInputStream(body.getBytes(UTF_8)), ProfileFile.Contents.class)
                .file();
    }

    @Test
    public void aJobIsNotTakenForProfiles() throws Exception {
        Path job = workspace.write("job.yaml", "tasks: [{id: a}]");

        assertThatThrownBy(() -> ProfileFile.read(job))
                .hasMessageEndingWith("expected a profile file, but this looks like a job file");
    }
}
