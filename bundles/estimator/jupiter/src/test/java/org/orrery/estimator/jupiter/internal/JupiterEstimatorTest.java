package org.orrery.estimator.jupiter.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.kit.DurationEstimatorContract;

public class JupiterEstimatorTest extends DurationEstimatorContract {
    private static double seconds(
            double busySeconds, double cpuSeconds, double threads, double runQueue) {
        Footprint alone = new Footprint(0, 10, busySeconds, cpuSeconds, threads, 0, 0);
        Outlook load = new Outlook(Load.NONE, new Load(1, runQueue), null);
        return new JupiterEstimator()
                .seconds(
                        new Prospect(
                                null, null, null, null, alone, List.of(), Cores.plain(8), load, 0))
                .orElseThrow();
    }

    @Test
    public void aBusyTaskGetsItsShareOfOneCore() {
        assertThat(seconds(10, 10, 1, 0)).isEqualTo(10);
        assertThat(seconds(10, 10, 1, 3)).isEqualTo(40);
        assertThat(seconds(10, 20, 2, 3)).isEqualTo(25);
    }

    @Test
    public void aTaskThatSleepsIsNeverFasterThanAlone() {
        assertThat(seconds(5, 5, 1, 0.25)).isEqualTo(10);
        assertThat(seconds(5, 5, 1, 2)).isEqualTo(25);
        assertThat(seconds(0, 0, 1, 2)).isEqualTo(10);
    }

    @Override
    protected DurationEstimator estimator() {
        return new JupiterEstimator();
    }
}
