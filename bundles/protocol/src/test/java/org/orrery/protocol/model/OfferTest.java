package org.orrery.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;

/** What a node may say of itself. */
public class OfferTest {
    @Test
    public void aNodeOffersOnlyAnnexesOfItsOwn() {
        assertThat(offer("n1", "queue@n1").annexes()).hasSize(1);
        for (String other : List.of("n2", "n1", "queue@n2", "n1@n2")) {
            assertThatIllegalArgumentException().isThrownBy(() -> offer("n1", other));
        }
    }

    private static Offer offer(String id, String annex) {
        return new Offer(
                node(id),
                List.of(node(annex)),
                List.of(),
                1,
                List.of(),
                Map.of(),
                false,
                List.of(),
                null);
    }

    private static Node node(String id) {
        return new Node(id, 1, Resources.ONE_SLOT, Set.of());
    }
}
