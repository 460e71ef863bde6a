package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.estimator.olsr.internal.Samples.graph;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.Test;
import org.orrery.api.model.Link;

/** Node A is on router a, and so on. */
public class BandwidthTest {
    private static final double CAPACITY = 1_200;

    private final SortedMap<String, Station> stations = new TreeMap<>();

    @Test
    public void aLinkGetsTheLowerIdleProbabilityTimesTheLowerCapacity() throws IOException {
        place("A", "a", 0.25);
        stations.put("B", new Station(Set.of("b"), new Radio(0.5, 800, Radio.UNCOUNTED)));

        assertThat(links(2, "a b 1")).containsExactly(new Link("A", "B", 0.25 * 800));
    }

    @Test
    public void aRouteGetsItsWeakestLinkSharedAmongTheNodesThatTheSenderSenses()
            throws IOException {
        place("A", "a", 1);
        place("B", "b", 1);
        place("E", "e", 0.5);
        String[] chain = {"a b 1", "b c 1", "c d 1", "d e 1"};

        // Within two hops, b senses a, c and d, and d senses b, c and e.
        assertThat(links(2, chain))
                .containsExactly(
                        new Link("A", "B", CAPACITY / 3),
                        // Neither c nor d reports, so the route's ends speak for their link.
                        new Link("A", "E", 0.5 * CAPACITY / 4),
                        new Link("B", "E", 0.5 * CAPACITY / 4));
        assertThat(links(1, chain)).contains(new Link("A", "B", CAPACITY / 2));
    }

    @Test
    public void aNodesOwnCountOfThoseItSensesComesFirst() throws IOException {
        place("A", "a", 1);
        stations.put("B", new Station(Set.of("b"), new Radio(1, CAPACITY, 6)));

        assertThat(links(2, "a b 1")).containsExactly(new Link("A", "B", CAPACITY / 6));
    }

    @Test
    public void theRouteIsTheCheapestEachWayAndNotTheWidest() throws IOException {
        place("A", "a", 1);
        place("B", "b", 1);
        place("C", "c", 0.25);
        Link direct = new Link("A", "B", CAPACITY / 2);
        Link throughC = new Link("A", "B", 0.25 * CAPACITY / 2);

        assertThat(links(2, "a c 1", "c b 1", "a b 2")).contains(direct);
        assertThat(links(2, "a c 1", "c b 1", "a b 3")).contains(throughC);
        assertThat(links(2, "a c 1", "c b 1", "a b 1", "b a 3")).contains(throughC);
        assertThat(links(2, "a c 1", "c b 1", "a b 3", "b a 1")).contains(throughC);
    }

    @Test
    public void nothingIsSaidOfPairsThatNoRadioJoins() throws IOException {
        place("A", "a", 1);
        place("BesideA", "a", 1);
        place("CutOff", "c", 1);
        place("Elsewhere", "e", 1);

        assertThat(links(2, "a b 1", "c d 1")).isEmpty();
    }

    @Test
    public void aNodeWithoutASurveyIsJudgedByTheOtherEnd() throws IOException {
        stations.put("A", new Station(Set.of("a"), null));
        stations.put("B", new Station(Set.of("b"), null));
        assertThat(links(2, "a b 1")).isEmpty();

        place("B", "b", 0.5);
        assertThat(links(2, "a b 1")).containsExactly(new Link("A", "B", 0.5 * CAPACITY));
    }

    private void place(String node, String router, double idle) {
        stations.put(node, new Station(Set.of(router), new Radio(idle, CAPACITY, Radio.UNCOUNTED)));
    }

    private List<Link> links(int carrierSenseHops, String... links) throws IOException {
        return Bandwidth.links(Samples.read(graph(links)), stations, carrierSenseHops);
    }
}
