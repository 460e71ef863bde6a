package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.orrery.engine.history.History;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.rollout.Marshal;
import org.orrery.engine.rollout.Participant;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.cluster.UpgradeView;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;

/** Takes operators' orders for upgrades, has a {@link Marshal} see them through, and shows them. */
public final class RolloutDesk {
    /** A node takes two such waits to find that an upgrade has cut it off, and to come back. */
    private static final int REGROUPS_OF_PATIENCE = 4;

    private final History history;
    private final Membership membership;
    private final Marshal marshal;

    RolloutDesk(History history, Membership membership, Charter charter) {
        this.history = history;
        this.membership = membership;
        marshal =
                new Marshal(
                        membership.self(), charter.regroup().multipliedBy(REGROUPS_OF_PATIENCE));
    }

    /** Every rollout, oldest first. */
    public List<UpgradeView> all(long nowNanos) {
        return history.rollouts().stream().map(rollout -> view(rollout, nowNanos)).toList();
    }

    /** A rollout, once it would outlast the loss of any node as it is now. */
    public UpgradeView confirmed(String id, long nowNanos) throws Refusal {
        Rollout rollout =
                find(id).orElseThrow(
                                () ->
                                        new Refusal(
                                                Kind.UNKNOWN, "there is no upgrade '" + id + "'"));
        if (!membership.isSafe(rollout.key())) {
            throw new Refusal(
                    Kind.PENDING, "the upgrade's record is being copied to a second node");
        }
        return view(rollout, nowNanos);
    }

    /** Why an order cannot be taken, unless it can or has been. */
    public Optional<String> refusal(String id, Upgrade upgrade) {
        if (find(id).isPresent()) {
            return Optional.empty();
        }
        Optional<Rollout> open = history.rollouts().stream().filter(Rollout::isOpen).findAny();
        if (open.isPresent()) {
            return Optional.of(
                    "upgrade "
                            + open.get().number()
                            + " is still under way; wait for it, or call it off with 'upgrade --rollback'");
        }
        if (upgrade.undoes() != null) {
            return lastInForce().filter(last -> last.id().equals(upgrade.undoes())).isPresent()
                    ? Optional.empty()
                    : Optional.of("only the latest upgrade in force can be rolled back");
        }
        return upgrade.nodes().stream()
                .filter(node -> membership.find(node).isEmpty())
                .findFirst()
                .map(
                        node ->
                                "there is no node '"
                                        + node
                                        + "'; the nodes are "
                                        + String.join(
                                                ", ",
                                                membership.all().stream()
                                                        .map(each -> each.id)
                                                        .toList()));
    }

    void order(String id, Upgrade ordered, long nowNanos) {
        if (find(id).isPresent() || refusal(id, ordered).isPresent()) {
            return;
        }
        Upgrade upgrade =
                lastInForce()
                        .filter(last -> ordered.undoes() != null)
                        .map(
                                last ->
                                        new Upgrade(
                                                last.upgrade().name(),
                                                null,
                                                last.id(),
                                                last.upgrade().nodes(),
                                                ordered.by(),
                                                ordered.at()))
                        .orElse(ordered);
        long number = 1 + history.rollouts().stream().mapToLong(Rollout::number).max().orElse(0);
        String soloist = membership.present().size() == 1 ? membership.self() : null;
        record(
                new Rollout(
                        id, number, upgrade, soloist, Upgrade.State.ROLLING, List.of(), null, null),
                nowNanos);
    }

    void cancel(String id, long nowNanos) {
        find(id).filter(Rollout::isOpen)
                .ifPresent(
                        rollout ->
                                record(rollout.failed("an operator has called it off"), nowNanos));
    }

    void step(long nowNanos) {
        List<Rollout> all = history.rollouts();
        for (Rollout rollout : all) {
            if (rollout.isOpen() && membership.hasGathered()) {
                record(
                        rollout.equals(all.get(all.size() - 1))
                                ? marshal.advance(rollout, participants(nowNanos), nowNanos)
                                : rollout.failed(
                                        "a later one was ordered on the other side of a partition"),
                        nowNanos);
            }
        }
    }

    private void record(Rollout rollout, long nowNanos) {
        if (history.learn(rollout, null, nowNanos)) {
            membership.present().forEach(node -> node.correspondence().hurry());
        }
    }

    private Optional<Rollout> find(String id) {
        return history.rollouts().stream().filter(rollout -> rollout.id().equals(id)).findAny();
    }

    private Optional<Rollout> lastInForce() {
        return Rollout.inForce(history.rollouts()).stream().max(Rollout.ORDER);
    }

    private List<Participant> participants(long nowNanos) {
        return membership.all().stream()
                .map(
                        node ->
                                new Participant(
                                        node.id,
                                        membership.isCandidate(node.id),
                                        node.isPresent()
                                                ? node.state(nowNanos)
                                                : NodeView.State.LOST,
                                        node.offer.uptake()))
                .toList();
    }

    private UpgradeView view(Rollout rollout, long nowNanos) {
        List<Rollout> all = history.rollouts();
        List<UpgradeView.Part> parts = new ArrayList<>();
        for (Participant node :
                rollout.equals(all.get(all.size() - 1))
                        ? participants(nowNanos)
                        : List.<Participant>of()) {
            if (rollout.upgrade().concerns(node.id())) {
                Optional<Uptake> uptake = node.uptakeOf(rollout);
                parts.add(
                        new UpgradeView.Part(
                                node.id(),
                                node.state() == NodeView.State.LOST,
                                uptake.map(Uptake::stage).orElse(null),
                                uptake.map(Uptake::cause).orElse(null)));
            }
        }
        return new UpgradeView(
                rollout.id(),
                rollout.number(),
                rollout.upgrade(),
                rollout.state(),
                rollout.cause(),
                Rollout.inForce(all).contains(rollout),
                parts);
    }
}
