package org.orrery.commands.internal.text;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.UpgradeView;
import org.orrery.protocol.model.Upgrade;

/** Rollouts as text. */
public final class UpgradeReports {
    private UpgradeReports() {}

    public static String history(List<UpgradeView> all) {
        if (all.isEmpty()) {
            return "no upgrades";
        }
        UpgradeView last = all.get(all.size() - 1);
        return Text.table(
                        List.of("NUMBER", "UPGRADE", "STATE", "NODES", "BY", "AT", "WHY"),
                        all.stream().map(UpgradeReports::row))
                + "\n"
                + parts(last);
    }

    public static String outcome(UpgradeView ended) {
        String subject = "upgrade " + ended.number() + " (" + name(ended) + ")";
        return (ended.state() == Upgrade.State.COMMITTED
                        ? subject + " is committed"
                        : subject + " failed: " + ended.cause())
                + parts(ended);
    }

    public static String part(UpgradeView.Part node) {
        if (node.stage() == null) {
            return node.id()
                    + (node.away()
                            ? " is away, and follows the others when it returns"
                            : " has not begun");
        }
        return node.id()
                + switch (node.stage()) {
                    case FETCHING -> " is fetching it";
                    case READY -> " is ready";
                    case TRYING -> " is trying it";
                    case PASSED -> " has passed its trial";
                    case REVERTING -> " is going back";
                    case APPLIED -> " has applied it";
                    case FAILED, UNCHANGED -> " is as it was before";
                }
                + (node.cause() == null ? "" : ": " + node.cause());
    }

    private static String parts(UpgradeView rollout) {
        return rollout.nodes().stream()
                .map(node -> "\n" + part(node))
                .collect(Collectors.joining());
    }

    private static String name(UpgradeView rollout) {
        return (rollout.upgrade().undoes() == null ? "" : "rollback of ")
                + rollout.upgrade().name();
    }

    private static List<String> row(UpgradeView rollout) {
        Upgrade upgrade = rollout.upgrade();
        boolean isUndone =
                rollout.state() == Upgrade.State.COMMITTED
                        && upgrade.undoes() == null
                        && !rollout.inForce();
        return List.of(
                Long.toString(rollout.number()),
                name(rollout),
                isUndone ? "rolled back" : Text.word(rollout.state()),
                upgrade.nodes().isEmpty() ? "all" : String.join(",", upgrade.nodes()),
                upgrade.by(),
                upgrade.at(),
                Objects.toString(rollout.cause(), ""));
    }
}
