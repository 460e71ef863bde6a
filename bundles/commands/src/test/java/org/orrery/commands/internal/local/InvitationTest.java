package org.orrery.commands.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.base.Failure;
import org.orrery.security.Papers;
import org.orrery.security.Roll;

public class InvitationTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path file;
    private Invitation invitation;
    private String text;

    @Before
    public void invite() throws IOException {
        Authority authority = Authority.found(temporary.newFolder().toPath(), Roll.first("lan"));
        invitation =
                Invitation.of(
                        authority.issue("n4", Role.WORKER, List.of()),
                        new Invitation.Post(Shape.plain("n4", 2), List.of(), 7443));
        file = temporary.getRoot().toPath().resolve("n4.invite");
        invitation.write(file);
        text = Files.readString(file);
    }

    @Test
    public void itSurvivesAWindowsEditor() throws IOException {
        Files.writeString(file, "\uFEFF" + text.replace("\n", "\r\n") + "\r\n");

        assertThat(Invitation.read(file)).isEqualTo(invitation);
    }

    @Test
    public void oneFromALaterVersionIsNotCalledDamaged() throws IOException {
        Files.writeString(file, text.replace("\"format\" : 1", "\"format\" : 2"));

        assertThatThrownBy(() -> Invitation.read(file))
                .isInstanceOf(Failure.class)
                .hasMessageStartingWith(file + " is from a later version");
    }

    @Test
    public void aDamagedOneIsNamedAndNeverQuoted() throws IOException {
        String key = invitation.papers().keys().get(Papers.MESSAGES);
        for (String damaged :
                List.of(
                        "",
                        "{}",
                        text.substring(0, text.length() / 2),
                        text.replace('"' + key + '"', key),
                        text.replace("BEGIN PRIVATE", "BEGIN"),
                        text.replace("\"id\"", "\"ie\""),
                        text.replace("\"labels\"", "\"lapels\""),
                        text.replace("\"id\" : \"n4\"", "\"id\" : \"n5\""))) {
            Files.writeString(file, damaged);

            assertThatThrownBy(() -> Invitation.read(file))
                    .isInstanceOf(Failure.class)
                    .hasMessageStartingWith(file + " is not an invitation")
                    .hasMessageNotContaining(key.substring(4, 12));
        }
    }
}
