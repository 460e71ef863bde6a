package org.orrery.commands.internal.doctor;

import java.io.IOException;
import java.util.List;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.NodeClient;
import org.orrery.commands.internal.local.FolderPass;
import org.orrery.commands.internal.local.Outpost;
import org.orrery.protocol.cluster.Checkup;

/** How the nodes of this machine fare. */
public final class NodeChecks {
    private NodeChecks() {}

    /** The findings for one. */
    public static List<Finding> of(Outpost.Resident node, FolderPass pass) throws IOException {
        String subject = "node " + node.peer().node();
        String log = node.folder().resolve("data/log/karaf.log").toString();
        if (!node.isRunning()) {
            String last =
                    node.output()
                            .lines()
                            .reduce((earlier, later) -> later)
                            .map(line -> "; it said: " + line)
                            .orElse("");
            return List.of(
                    Finding.fault(
                            subject,
                            "it does not run" + last,
                            "start it with 'orrery up', or with its systemd unit"));
        }
        try {
            Checkup checkup = new NodeClient(pass).checkup(node.peer());
            return List.of(
                    Finding.ok(subject, "it runs version " + checkup.version()),
                    standing(subject, checkup, pass),
                    drops(subject, checkup.dropped(), log));
        } catch (Failure e) {
            return List.of(
                    Finding.fault(
                            subject,
                            String.valueOf(e.getMessage()),
                            "give it time to start, or see " + log));
        }
    }

    private static Finding standing(String subject, Checkup checkup, FolderPass pass) {
        if (checkup.brokerTrouble() != null) {
            return Finding.fault(
                    subject,
                    "it has no broker: " + checkup.brokerTrouble(),
                    checkup.brokerTrouble().contains("refused")
                            ? "its credential has most likely been revoked; it needs a new invitation"
                            : "mend the link to one of the brokers below");
        }
        if (checkup.mapper() == null) {
            return Finding.fault(
                    subject,
                    "it has a broker, but no mapper hears it",
                    pass.credentials().roll().broker() == null
                            ? "wait for a takeover, or see that a candidate runs"
                            : "see that a candidate runs, and that Mosquitto has the newest acl");
        }
        return Finding.ok(subject, "it follows " + checkup.mapper());
    }

    private static Finding drops(String subject, Checkup.Dropped dropped, String log) {
        String text =
                "dropped messages: %d malformed, %d forbidden, %d stale"
                        .formatted(dropped.malformed(), dropped.forbidden(), dropped.stale());
        return dropped.malformed() + dropped.forbidden() == 0
                ? Finding.ok(subject, text)
                : Finding.warning(subject, text, log + " names their senders");
    }
}
