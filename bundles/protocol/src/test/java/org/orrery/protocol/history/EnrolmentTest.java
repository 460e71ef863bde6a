package org.orrery.protocol.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.protocol.model.Offer;

public class EnrolmentTest {
    private static final Offer OFFER =
            new Offer(
                    new Node("n1", 1, Resources.ONE_SLOT, Set.of()),
                    List.of(),
                    7,
                    List.of(),
                    Map.of(),
                    false,
                    List.of());

    @Test
    public void bothSidesOfAPartitionComeToTheSameOne() {
        Enrolment member = new Enrolment(OFFER, 2, false);
        Enrolment retired = new Enrolment(OFFER, 2, true);

        assertThat(retired.supersedes(member)).isTrue();
        assertThat(member.supersedes(retired)).isFalse();
        assertThat(new Enrolment(OFFER, 3, false).supersedes(retired)).isTrue();
    }
}
