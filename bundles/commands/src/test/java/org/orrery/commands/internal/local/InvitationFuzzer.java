package org.orrery.commands.internal.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.base.Failure;
import org.orrery.security.Roll;

/** Any invitation, with its keys, certificates and roll, is read or refused by its name. */
public final class InvitationFuzzer {
    private InvitationFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Authority authority =
                Authority.found(
                        Files.createTempDirectory(Path.of("."), "cluster"), Roll.first("lan"));
        Invitation.of(
                        authority.issue("n4", Role.WORKER, List.of()),
                        new Invitation.Post(Shape.plain("n4", 2), List.of(), 7443))
                .write(Path.of("corpus/seed"));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            Invitation.read(Files.write(Path.of("input.invite"), input));
        } catch (Failure refusal) {
            assertThat(refusal.getMessage()).startsWith("input.invite");
        }
    }
}
