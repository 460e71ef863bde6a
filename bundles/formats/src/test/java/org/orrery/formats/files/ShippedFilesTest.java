package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeFalse;
import static org.orrery.formats.files.Workspace.mode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.formats.files.kinds.JobFile;

public class ShippedFilesTest {
    private static final String WITH_DATA =
            """
            params: {data: samples/default.csv}
            tasks:
              - {id: a, run: [wc, "${data}"]}
              - {id: b, files: [tool.py, "${data}"]}
            """;

    @Rule public final Workspace workspace = new Workspace();
    @Rule public final Workspace elsewhere = new Workspace();

    @Before
    public void writeFiles() throws IOException {
        workspace.write("tool.py", "");
        workspace.write("samples/default.csv", "");
    }

    @Test
    public void literalsKeepTheirNormalisedPaths() throws Exception {
        JobFile file =
                workspace.jobFile(
                        "tasks: [{id: a, each: [default], files: [./tool.py, tool.py, 'samples//${item}.csv']}]",
                        Map.of());

        assertThat(mode(file.job(), 0).files()).containsExactly("tool.py", "samples/default.csv");
        assertThat(file.files())
                .isEqualTo(
                        Map.of(
                                "tool.py",
                                real("tool.py"),
                                "samples/default.csv",
                                real("samples/default.csv")));
    }

    @Test
    public void aFolderCoversWhatIsInIt() throws Exception {
        JobFile file =
                workspace.jobFile(
                        "tasks: [{id: a, files: [samples/default.csv, samples/]}]", Map.of());

        assertThat(mode(file.job(), 0).files()).containsExactly("samples");
        assertThat(file.files()).isEqualTo(Map.of("samples", real("samples")));
    }

    @Test
    public void aParameterIsSeenByItsBaseNameThroughoutTheJob() throws Exception {
        JobFile file = workspace.jobFile(WITH_DATA, Map.of());

        assertThat(file.job().params()).isEqualTo(Map.of("data", "default.csv"));
        assertThat(mode(file.job(), 0).command()).containsExactly("wc", "default.csv");
        assertThat(mode(file.job(), 1).files()).containsExactly("tool.py", "default.csv");
        assertThat(file.files()).containsEntry("default.csv", real("samples/default.csv"));
    }

    @Test
    public void anOverrideMayBeAnyPathAndKeepsTheNameOfALink() throws Exception {
        Path target = elsewhere.write("v7.csv", "").toRealPath();
        Path link = Files.createSymbolicLink(elsewhere.path("my $données.csv"), target);

        JobFile file = workspace.jobFile(WITH_DATA, Map.of("data", link.toString()));

        assertThat(file.job().params()).containsEntry("data", "my $données.csv");
        assertThat(file.files()).containsEntry("my $données.csv", target);
    }

    @Test
    public void anOverrideIsSoughtInTheWorkingFolderAndThenBesideTheJob() throws Exception {
        workspace.write("pom.xml", "");

        assertThat(workspace.jobFile(WITH_DATA, Map.of("data", "pom.xml")).files())
                .containsEntry("pom.xml", Path.of("pom.xml").toRealPath());
        assertThat(workspace.jobFile(WITH_DATA, Map.of("data", "samples")).files())
                .containsEntry("samples", real("samples"));
        assertThat(
                        workspace
                                .jobFile(
                                        WITH_DATA.replace("samples/default.csv", "pom.xml"),
                                        Map.of())
                                .files())
                .containsEntry("pom.xml", real("pom.xml"));
    }

    @Test
    public void onlyAnEmptyDefaultMakesAFileOptional() throws Exception {
        JobFile file = workspace.jobFile(WITH_DATA.replace("samples/default.csv", "''"), Map.of());

        assertThat(file.files()).containsOnlyKeys("tool.py");
        assertThat(file.job().params()).containsEntry("data", "");
        assertThat(workspace.refusal(WITH_DATA, Map.of("data", "")))
                .isEqualTo("4:30: --set data must be the path of a file or folder, but found ''");
    }

    @Test
    public void refusesLiteralsThatLeaveTheFolder() throws Exception {
        for (String path : List.of("../x", "samples/../..", real("tool.py").toString(), ".", "")) {
            assertThat(workspace.refusalOfTaskWith("files: ['" + path + "']"))
                    .startsWith("3:11: '" + path + "' is not a relative path to something inside");
        }
        assertThat(
                        workspace.refusal(
                                "params: {p: ../..}\ntasks: [{id: a, files: ['samples/${p}']}]"))
                .contains("is not a relative path");
    }

    @Test
    public void refusesTheTasksOwnFolders() throws Exception {
        workspace.write("in/x", "");
        Path out = elsewhere.write("out", "");

        assertThat(workspace.refusalOfTaskWith("files: [in/x]")).contains("own folder 'in'");
        assertThat(workspace.refusal(WITH_DATA, Map.of("data", out.toString())))
                .contains("own folder 'out'");
    }

    @Test
    public void refusesTwoSourcesUnderOneName() throws Exception {
        Path namesake = elsewhere.write("tool.py", "");
        Path folder = elsewhere.newFolder("samples").toPath();

        assertThat(workspace.refusal(WITH_DATA, Map.of("data", namesake.toString())))
                .startsWith("4:21: ")
                .contains("would both be 'tool.py'");
        assertThat(
                        workspace.refusal(
                                WITH_DATA.replace("tool.py", "samples/default.csv"),
                                Map.of("data", folder.toString())))
                .contains("would both be 'samples'");
        assertThat(workspace.jobFile(WITH_DATA, Map.of("data", real("tool.py").toString())).files())
                .containsOnlyKeys("tool.py");
    }

    @Test
    public void refusesMissingFiles() throws Exception {
        Files.createSymbolicLink(workspace.path("broken"), Path.of("nowhere"));

        assertThat(workspace.refusalOfTaskWith("files: [tol.py]"))
                .isEqualTo(
                        "3:11: cannot ship '"
                                + workspace.path("tol.py")
                                + "' for 'files': no such file; did you mean 'tool.py'?");
        assertThat(workspace.refusalOfTaskWith("files: [broken]")).endsWith("no such file");
        assertThat(workspace.refusal(WITH_DATA, Map.of("data", "absent/x.csv")))
                .isEqualTo(
                        "4:30: cannot ship '"
                                + Path.of("absent/x.csv").toAbsolutePath()
                                + "' for --set data: no such file");
        assertThat(workspace.refusal(WITH_DATA, Map.of("data", "/dev/null")))
                .endsWith("not a regular file or a folder");
    }

    @Test
    public void refusesAFolderWithAnUnreadableFile() throws Exception {
        Path secret = Files.setPosixFilePermissions(real("samples/default.csv"), Set.of());
        assumeFalse("root can read anything", Files.isReadable(secret));

        assertThat(workspace.refusalOfTaskWith("files: [samples]"))
                .isEqualTo("3:11: cannot ship '" + secret + "' for 'files': permission denied");
    }

    private Path real(String name) throws IOException {
        return workspace.path(name).toRealPath();
    }
}
