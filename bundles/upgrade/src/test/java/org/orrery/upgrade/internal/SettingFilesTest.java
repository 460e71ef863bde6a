package org.orrery.upgrade.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SettingFilesTest {
    private static final String SHIPPED =
            "# Its port.\nport = ${orrery.http.port}\n\n# Its labels.\nlabels = ${orrery.labels}\n";

    @Rule public final TemporaryFolder etc = new TemporaryFolder();

    private static List<Setting> read(String path, String text) throws IOException {
        return Setting.read(path, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    @Test
    public void aChangeLeavesOtherLinesAloneAndItsWayBackRestoresTheText() throws IOException {
        Path file = Files.writeString(etc.newFile("a.cfg").toPath(), SHIPPED);
        SettingFiles files = new SettingFiles(etc.getRoot().toPath(), List.of());
        List<Setting> change =
                List.of(
                        new Setting("a", "labels", "Zoë's 相机, a=b\\c #1"),
                        new Setting("a", "new", ""),
                        new Setting("b", "key", "${kept}"));
        List<Setting> before = files.present(change);

        files.write(change);
        assertThat(files.present(change)).isEqualTo(change);
        assertThat(file).content().startsWith("# Its port.\nport = ${orrery.http.port}\n");

        files.write(before);
        assertThat(file).hasContent(SHIPPED);
        assertThat(files.exists("b")).isFalse();
    }

    @Test
    public void aFileFromAnyEditorAndFolderMeansTheSame() throws IOException {
        assertThat(read("my settings/org.orrery.node.cfg", "\uFEFF# é\r\n slots:\u00A02 \r\n\r\n"))
                .containsExactly(new Setting("org.orrery.node", "slots", "2"));
        assertThat(Setting.areIn("__MACOSX/._org.orrery.node.cfg")).isFalse();
        assertThatThrownBy(() -> read("a.cfg", "folder = C:\\users"))
                .hasMessageStartingWith("a.cfg cannot be read");
    }
}
