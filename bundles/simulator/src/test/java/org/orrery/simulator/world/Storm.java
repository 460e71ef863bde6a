package org.orrery.simulator.world;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.history.Holding;

/** Faults at random times, each of which is over when the storm is. */
final class Storm {
    private final VirtualCluster cluster;
    private final Setup setup;
    private final SplittableRandom random;
    private final List<String> ids;

    /**
     * Only this node has files damaged, so that the last copy of what cannot be made again never
     * is.
     */
    private final String rotten;

    Storm(VirtualCluster cluster, Setup setup, SplittableRandom random) {
        this.cluster = cluster;
        this.setup = setup;
        this.random = random;
        this.ids = setup.network().nodes().stream().map(Node::id).toList();
        this.rotten = anyNode();
    }

    void brew(double seconds) {
        cluster.setConditions(
                new Conditions(
                        rate(0.3),
                        rate(0.3),
                        0.01 + rate(1.5),
                        rate(0.05),
                        random.nextInt(4) == 0 ? seconds : 5 + random.nextInt(15)));
        for (int faults = random.nextInt(12); faults > 0; faults--) {
            double at = random.nextDouble() * (seconds - 1);
            double lasts =
                    Math.min(
                            seconds - at - 0.5,
                            random.nextDouble() * (random.nextBoolean() ? 6 : 45));
            Consumer<Boolean> fault = fault();
            cluster.after(at, () -> fault.accept(true));
            cluster.after(at + lasts, () -> fault.accept(false));
        }
    }

    /** Is told when it begins, and when it ends. */
    private Consumer<Boolean> fault() {
        VirtualNode node = cluster.node(anyNode());
        List<String> side =
                Stream.concat(
                                Stream.of(node.id()),
                                ids.stream().filter(id -> random.nextInt(3) == 0))
                        .distinct()
                        .toList();
        List<String> rest =
                Stream.concat(
                                ids.stream().filter(id -> !side.contains(id)),
                                Stream.of(Radio.EXTERNAL)
                                        .filter(broker -> setup.hasExternalBroker()))
                        .toList();
        List<String> some = rest.stream().filter(id -> random.nextBoolean()).toList();
        Duration jump = Duration.ofSeconds(1 + random.nextInt(random.nextBoolean() ? 10 : 86_400));
        return switch (random.nextInt(17)) {
            case 15 -> begins -> node.upset();
            case 16 -> node::setDriverMissing;
            case 0, 1 ->
                    begins ->
                            cluster.strike(
                                    Weather.Kind.CRASH, List.of(node.id()), List.of(), begins);
            case 2, 3 -> begins -> kill(List.of(node.id()), begins);
            case 4 ->
                    random.nextBoolean()
                            ? begins -> kill(ids, begins)
                            : begins -> cluster.strike(Weather.Kind.CRASH, ids, List.of(), begins);
            case 5 -> node::setFrozen;
            case 6, 7 -> begins -> cluster.strike(Weather.Kind.CUT, side, rest, begins);
            case 8 -> begins -> cluster.strike(Weather.Kind.CUT, List.of(node.id()), some, begins);
            case 9 -> begins -> cluster.strike(Weather.Kind.MUTE, side, rest, begins);
            case 10 -> begins -> node.jumpClock(begins ? jump : Duration.ZERO);
            case 11 -> random.nextBoolean() ? node::setDiskFull : node::setDraining;
            case 12 -> begins -> damage();
            case 13 -> begins -> node.setLoad(begins ? 1 + random.nextInt(8) : 0);
            default ->
                    setup.hasExternalBroker()
                            ? begins -> cluster.radio().setExternalBroker(!begins)
                            : node::setFrozen;
        };
    }

    private void kill(List<String> nodes, boolean begins) {
        nodes.stream().map(cluster::node).forEach(begins ? VirtualNode::kill : VirtualNode::boot);
    }

    private void damage() {
        VirtualNode node = cluster.node(rotten);
        Set<Digest> outputs =
                cluster.trials().stream()
                        .map(trial -> trial.output().digest())
                        .collect(Collectors.toSet());
        List<Digest> expendable =
                node.stored().stream()
                        .filter(
                                digest ->
                                        isKeptElsewhere(digest)
                                                || (outputs.contains(digest)
                                                        && !node.disk.hasSynced(digest)))
                        .toList();
        // An empty output has no bytes to damage.
        expendable.stream()
                .filter(digest -> !digest.equals(Digest.of(new byte[0])) && random.nextInt(3) == 0)
                .forEach(node::damage);
    }

    private boolean isKeptElsewhere(Digest digest) {
        return ids.stream()
                .filter(id -> !id.equals(rotten))
                .flatMap(id -> cluster.node(id).disk.syncedJournal().stream())
                .anyMatch(
                        fact ->
                                fact instanceof Holding holding
                                        && holding.state() == Holding.State.KEPT
                                        && holding.asset().digest().equals(digest));
    }

    private String anyNode() {
        return ids.get(random.nextInt(ids.size()));
    }

    /** Often none, and mostly low. */
    private double rate(double highest) {
        return random.nextInt(3) == 0 ? 0 : random.nextDouble() * random.nextDouble() * highest;
    }
}
