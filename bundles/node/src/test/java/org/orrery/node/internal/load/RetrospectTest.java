package org.orrery.node.internal.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Test;
import org.orrery.api.model.Load;
import org.orrery.protocol.model.Vitals;

public class RetrospectTest {
    @Test
    public void aForecastIsSetBesideTheMeanOfTheWindowThatFollowedIt() {
        Retrospect retrospect = new Retrospect();
        Load first = new Load(0.1, 1);
        Load later = new Load(0.9, 9);

        assertThat(retrospect.add(new Load(1, 50), first, 2)).isNull();
        assertThat(retrospect.add(new Load(0.2, 2), later, 2)).isNull();
        assertThat(retrospect.add(new Load(0.4, 3), later, 2))
                .isEqualTo(new Vitals.Hindsight(first, new Load(0.3, 2.5)));
    }
}
