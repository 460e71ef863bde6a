package org.orrery.engine.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.protocol.cluster.LinkView;

public class LinksTest {
    private static Links links(Link... stated) {
        return new Links(
                new Network(
                        Stream.of("a", "b", "c")
                                .map(id -> new Node(id, 1, Resources.ONE_SLOT, Set.of()))
                                .toList(),
                        List.of(stated)));
    }

    @Test
    public void theFirstEstimatorToSpeakOfAPairIsBelieved() {
        Links links = links();
        links.add(
                "first",
                List.of(new Link("b", "a", 5), new Link("a", "gone", 1), new Link("c", "c", 1)));
        links.add("second", List.of(new Link("a", "b", 3), new Link("b", "c", 4)));

        assertThat(links.all())
                .containsExactly(
                        new LinkView("a", "b", 5, "first"), new LinkView("b", "c", 4, "second"));
    }

    @Test
    public void aStatedRateIsACeilingEvenAlongAPath() {
        Links links = links(new Link("a", "b", 10), new Link("b", "c", 20));
        links.add("first", List.of(new Link("a", "c", 900), new Link("b", "c", 4)));
        links.add("second", List.of(new Link("a", "c", 1)));

        assertThat(links.all())
                .containsExactly(
                        new LinkView("a", "b", 10, null),
                        new LinkView("a", "c", 10, null),
                        new LinkView("b", "c", 4, "first"));
    }
}
