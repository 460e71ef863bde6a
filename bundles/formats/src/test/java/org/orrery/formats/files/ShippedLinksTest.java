package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

public class ShippedLinksTest {
    @Rule public final Workspace workspace = new Workspace();
    @Rule public final Workspace elsewhere = new Workspace();

    @Test
    public void noLinkLeadsAPathOutOfTheJobsFolder() throws Exception {
        Path secret = elsewhere.write("secret", "");
        link("file", secret);
        link("folder", elsewhere.path(""));
        link("lib/deep/file", secret);

        for (String line :
                List.of(
                        "files: [file]",
                        "files: [folder/secret]",
                        "files: [lib]",
                        "modes: [{fpga: 1, bitstream: file}]")) {
            assertThat(workspace.refusalOfTaskWith(line))
                    .startsWith("3:")
                    .endsWith(
                            "a symbolic link leads to '"
                                    + secret.toRealPath()
                                    + "', outside the job file's folder; to ship that, name it in a parameter");
        }
    }

    @Test
    public void aLinkWithinTheJobsFolderShipsItsTarget() throws Exception {
        Path target = workspace.write("data/v2", "");
        link("latest", target);
        link("lib/model", target);

        assertThat(workspace.jobFile("tasks: [{id: a, files: [latest, lib]}]", Map.of()).files())
                .containsEntry("latest", target.toRealPath())
                .containsKey("lib");
    }

    @Test
    public void theLinksOfWhatAParameterNamesMayLeadAnywhere() throws Exception {
        link("lib/model", elsewhere.write("model", ""));

        assertThat(
                        workspace
                                .jobFile(
                                        "params: {p: lib}\ntasks: [{id: a, files: [\"${p}\"]}]",
                                        Map.of())
                                .files())
                .containsOnlyKeys("lib");
    }

    @Test
    public void aLoopIsRefused() throws Exception {
        link("lib/self", Path.of("."));

        assertThat(workspace.refusalOfTaskWith("files: [lib]")).contains("make a loop");
    }

    @Test
    public void linksCountAsAllThatTheyLeadTo() throws Exception {
        workspace.write("d80/leaf", "");
        for (int depth = 0; depth < 80; depth++) {
            link("d" + depth + "/a", Path.of("../d" + (depth + 1)));
            link("d" + depth + "/b", Path.of("../d" + (depth + 1)));
        }

        assertThat(workspace.refusalOfTaskWith("files: [d0]"))
                .isEqualTo(
                        "3:11: this takes the job over the limit of 250,000 shipped files and folders");
    }

    private void link(String name, Path target) throws IOException {
        Files.createDirectories(workspace.path(name).getParent());
        Files.createSymbolicLink(workspace.path(name), target);
    }
}
