package org.orrery.commands.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.base.Failure;
import org.orrery.security.Papers;
import org.orrery.security.Roll;

public class FolderPassTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    @Test
    public void aRollThatIsGoneIsNotTakenForOneWithNoCandidate() throws IOException {
        Path folder = temporary.newFolder().toPath();
        Authority.found(folder, Roll.first(LinkProfiles.LAN));
        FolderPass pass = new FolderPass(folder, List.of(), new LinkProfiles(folder));
        assertThat(pass.candidateUrls()).isEmpty();

        Files.delete(folder.resolve(Papers.ROLL));

        assertThatThrownBy(pass::candidateUrls)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(folder + " cannot be read");
    }
}
