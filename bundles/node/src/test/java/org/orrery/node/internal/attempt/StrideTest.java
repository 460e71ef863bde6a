package org.orrery.node.internal.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Test;
import org.orrery.api.model.Usage;
import org.orrery.protocol.model.Pace;

public class StrideTest {
    @Test
    public void theSlowdownIsThatOfTheLastFewSeconds() {
        Stride stride = new Stride(0);
        assertThat(stride.pace()).isEmpty();

        for (int second = 1; second <= 20; second++) {
            stride.add(
                    new Usage(0, 1, 0, Math.max(0, second - 15) * 0.75, 0),
                    second * 1_000_000_000L);
        }

        assertThat(stride.pace()).contains(new Pace(3.75, 4));
    }
}
