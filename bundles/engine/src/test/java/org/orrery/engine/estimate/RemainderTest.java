package org.orrery.engine.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Test;
import org.orrery.api.model.Estimate;
import org.orrery.protocol.model.Pace;

public class RemainderTest {
    private static final Estimate LEARNT =
            new Estimate(20, 10, Estimate.Basis.RUNS_HERE, "profile");

    @Test
    public void theWorkThatIsLeftGoesAtThePaceOfNow() {
        assertThat(Remainder.of(LEARNT, 8, null)).isEqualTo(12);
        assertThat(Remainder.of(LEARNT, 8, new Pace(4, 2))).isEqualTo(12);
        assertThat(Remainder.of(LEARNT, 8, new Pace(4, 1))).isEqualTo(6);
        assertThat(Remainder.of(LEARNT, 8, new Pace(6, 5))).isEqualTo(40);
    }

    @Test
    public void aTaskJustPastItsLearntTimeIsNearlyDoneAndOnePastAGuessIsNot() {
        assertThat(Remainder.of(LEARNT, 21, null)).isEqualTo(1);
        assertThat(Remainder.of(new Estimate(20, 20, Estimate.Basis.STATED, null), 21, null))
                .isEqualTo(21);
    }
}
