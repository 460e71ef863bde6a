package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.commands.internal.local.Invitation;
import org.orrery.commands.internal.local.Outpost;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.protocol.cluster.Checkup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code join}. */
@Command(
        name = "join",
        description = {
            "Take up an invitation: start the node that it describes, or keep a user's credential.",
            "Nodes may join in any order. Delete the file afterwards."
        })
public final class Join extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "What 'invite' has written.")
    private Path file = Path.of("");

    @Option(
            names = "--no-start",
            description = "Only prepare the node, for systemd or 'up' to start.")
    private boolean noStart;

    static String describe(Checkup node) {
        return node.node()
                + (node.mapper() == null
                        ? " runs, and waits for a candidate; 'orrery doctor' says what it can reach"
                        : " runs, and the mapper is " + node.mapper());
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Invitation invitation = Invitation.read(file);
        Path folder = orrery().cluster().path();
        Outpost outpost = new Outpost(orrery().cluster(), orrery().caller().home());
        Badge badge = outpost.accept(invitation);
        if (!badge.role().isNode()) {
            orrery().answer(
                            new Document(badge.name(), badge.role(), folder.toString(), null, null),
                            () ->
                                    folder
                                            + " holds the "
                                            + badge.role().word()
                                            + "'s credential of "
                                            + badge.name());
            return 0;
        }
        Path unit = outpost.writeUnit(badge.name());
        Checkup node = noStart ? null : outpost.start(badge.name());
        orrery().answer(
                        new Document(
                                badge.name(),
                                badge.role(),
                                folder.toString(),
                                unit.toString(),
                                node == null ? null : node.mapper()),
                        () ->
                                (node == null
                                                ? badge.name() + " is ready to start"
                                                : describe(node))
                                        + "\nits systemd unit is "
                                        + unit);
        return 0;
    }

    record Document(
            String name,
            Role role,
            String folder,
            @Nullable String unit,
            @Nullable String mapper) {}
}
