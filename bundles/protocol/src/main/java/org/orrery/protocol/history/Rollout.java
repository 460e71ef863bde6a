package org.orrery.protocol.history;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.protocol.model.Upgrade;

/**
 * An upgrade on its way through a cluster.
 *
 * @param number places it among the others, with its id if a partition has given two the same
 * @param soloist the mapper's node, if that heard no other when it took the order
 * @param admitted the nodes that may try it, in the order in which they were let
 * @param cause why it has failed
 */
public record Rollout(
        String id,
        long number,
        Upgrade upgrade,
        @Nullable String soloist,
        Upgrade.State state,
        List<String> admitted,
        @Nullable String cause,
        @Nullable String warrant)
        implements Warranted {
    /** The order in which nodes apply them. */
    public static final Comparator<Rollout> ORDER =
            Comparator.comparingLong(Rollout::number).thenComparing(Rollout::id);

    private static final Comparator<Rollout> PRECEDENCE =
            Comparator.comparing(Rollout::state)
                    .thenComparingInt(rollout -> rollout.admitted().size())
                    .thenComparing(rollout -> rollout.under(null).toString());

    public Rollout {
        Names.require(id);
        requireNonNull(upgrade, "upgrade");
        requireNonNull(state, "state");
        admitted = List.copyOf(admitted);
    }

    /** Those of {@code all} whose upgrades are in force: committed, and not taken back. */
    public static List<Rollout> inForce(List<Rollout> all) {
        List<Rollout> committed =
                all.stream().filter(each -> each.state == Upgrade.State.COMMITTED).toList();
        Set<String> undone =
                committed.stream()
                        .flatMap(each -> Stream.ofNullable(each.upgrade.undoes()))
                        .collect(Collectors.toSet());
        return committed.stream()
                .filter(each -> each.upgrade.undoes() == null && !undone.contains(each.id))
                .toList();
    }

    @Override
    public String key() {
        return "rollout/" + id;
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (Rollout) known) > 0;
    }

    @Override
    public Rollout under(@Nullable String seal) {
        return new Rollout(id, number, upgrade, soloist, state, admitted, cause, seal);
    }

    /** Whether it has neither failed nor been committed. */
    public boolean isOpen() {
        return state == Upgrade.State.ROLLING;
    }

    /** This rollout with more nodes let in. */
    public Rollout admitting(List<String> nodes) {
        return new Rollout(
                id,
                number,
                upgrade,
                soloist,
                state,
                Stream.concat(admitted.stream(), nodes.stream()).toList(),
                cause,
                null);
    }

    /** Its good end. */
    public Rollout committed() {
        return new Rollout(
                id, number, upgrade, soloist, Upgrade.State.COMMITTED, admitted, null, null);
    }

    /** Its bad end. */
    public Rollout failed(String why) {
        return new Rollout(id, number, upgrade, soloist, Upgrade.State.FAILED, admitted, why, null);
    }
}
