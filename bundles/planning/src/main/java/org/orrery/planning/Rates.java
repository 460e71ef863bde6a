package org.orrery.planning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;

/** The rate between each pair of a network's nodes, which are numbered as it lists them. */
public final class Rates {
    private final double[][] bytesPerSecond;

    /**
     * A pair gets the rate of its own link, or else of the widest path. An annex has its host's
     * files and links.
     *
     * @param assumedBytesPerSecond for a pair that no path joins
     */
    public Rates(Network network, double assumedBytesPerSecond) {
        int size = network.nodes().size();
        Map<String, Integer> numbers = new HashMap<>();
        List<List<Integer>> groups = new ArrayList<>();
        bytesPerSecond = new double[size][size];
        for (int node = 0; node < size; node++) {
            numbers.put(network.nodes().get(node).id(), node);
            groups.add(new ArrayList<>(List.of(node)));
            Arrays.fill(bytesPerSecond[node], assumedBytesPerSecond);
        }
        // Taken widest first, the link that first joins two groups is the bottleneck of the widest
        // path between any node of one and any node of the other.
        List<Link> widestFirst = new ArrayList<>(network.links());
        widestFirst.sort(Comparator.comparingDouble(Link::bytesPerSecond).reversed());
        for (Link link : widestFirst) {
            Integer one = numbers.get(link.one());
            Integer other = numbers.get(link.other());
            if (one != null && other != null) {
                if (!groups.get(one).get(0).equals(groups.get(other).get(0))) {
                    join(groups, groups.get(one), groups.get(other), link.bytesPerSecond());
                }
                set(one, other, link.bytesPerSecond());
            }
        }
        // An annex whose host is not there stands for itself.
        int[] hosts = new int[size];
        Arrays.setAll(
                hosts,
                node -> numbers.getOrDefault(Node.hostOf(network.nodes().get(node).id()), node));
        for (int annex = 0; annex < size; annex++) {
            for (int other = 0; hosts[annex] != annex && other < size; other++) {
                set(
                        annex,
                        other,
                        hosts[annex] == hosts[other]
                                ? Double.POSITIVE_INFINITY
                                : bytesPerSecond[hosts[annex]][hosts[other]]);
            }
        }
    }

    /** The rate between two different nodes. */
    public double bytesPerSecond(int from, int to) {
        return bytesPerSecond[from][to];
    }

    /** How long {@code bytes} take from one node to another; no time at all on one node. */
    public double transferSeconds(long bytes, int from, int to) {
        return from == to ? 0 : bytes / bytesPerSecond[from][to];
    }

    /** The time that a byte takes, averaged over all pairs of different nodes. */
    public double meanSecondsPerByte() {
        int size = bytesPerSecond.length;
        double sum = 0;
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < size; to++) {
                sum += transferSeconds(1, from, to);
            }
        }
        return size < 2 ? 0 : sum / size / (size - 1);
    }

    private void join(
            List<List<Integer>> groups, List<Integer> kept, List<Integer> merged, double rate) {
        for (int newcomer : merged) {
            for (int member : kept) {
                set(member, newcomer, rate);
            }
            groups.set(newcomer, kept);
        }
        kept.addAll(merged);
    }

    private void set(int one, int other, double rate) {
        bytesPerSecond[one][other] = rate;
        bytesPerSecond[other][one] = rate;
    }
}
