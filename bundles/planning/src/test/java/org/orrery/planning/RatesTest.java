package org.orrery.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;

public class RatesTest {
    private static final List<Node> NODES =
            Stream.of("a", "b", "c", "d", "alone")
                    .map(id -> new Node(id, 1, Resources.ONE_SLOT, Set.of()))
                    .toList();
    private static final Rates RATES =
            new Rates(
                    new Network(
                            NODES,
                            List.of(
                                    new Link("a", "b", 100),
                                    new Link("c", "b", 50),
                                    new Link("a", "c", 5),
                                    new Link("c", "d", 70))),
                    1);

    @Test
    public void aPairWithALinkGetsItsRateEvenIfAPathIsWider() {
        assertThat(RATES.bytesPerSecond(2, 0)).isEqualTo(5);
    }

    @Test
    public void aPairWithoutOneGetsTheWidestPath() {
        assertThat(RATES.bytesPerSecond(0, 3)).isEqualTo(50);
        assertThat(RATES.transferSeconds(100, 3, 0)).isEqualTo(2);
    }

    @Test
    public void aPairWithNoPathGetsTheAssumedRateAndANodeNeedsNone() {
        assertThat(RATES.bytesPerSecond(1, 4)).isEqualTo(1);
        assertThat(RATES.transferSeconds(100, 4, 4)).isZero();
    }

    @Test
    public void anAnnexHasItsHostsFilesAndLinks() {
        List<Node> nodes =
                Stream.of("x@a", "a", "b", "y@b")
                        .map(id -> new Node(id, 1, Resources.ONE_SLOT, Set.of()))
                        .toList();

        Rates rates = new Rates(new Network(nodes, List.of(new Link("a", "b", 50))), 1);

        assertThat(rates.transferSeconds(100, 1, 0)).isZero();
        assertThat(rates.transferSeconds(100, 2, 0)).isEqualTo(2);
        assertThat(rates.transferSeconds(100, 0, 3)).isEqualTo(2);
    }
}
