package org.orrery.estimator.profile.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.kit.DurationEstimatorContract;

public class ProfileEstimatorTest extends DurationEstimatorContract {
    private static double seconds(
            double busyShare, double threads, double runQueue, Cores cores, double companions) {
        Footprint alone = new Footprint(0, 10, 10 * busyShare, 0, threads, 0, 0);
        Outlook load = new Outlook(Load.NONE, new Load(1, runQueue), null);
        return new ProfileEstimator()
                .seconds(
                        new Prospect(
                                null, null, null, null, alone, List.of(), cores, load, companions))
                .orElseThrow();
    }

    @Test
    public void threadsShareTheCoresFairlyAndSleepIsNotStretched() {
        for (int cores = 1; cores <= 8; cores++) {
            for (double threads = 1; threads <= 9; threads++) {
                for (int rivals = 0; rivals <= 9; rivals++) {
                    double stretch =
                            Math.max(1, (threads + rivals) / cores) / Math.max(1, threads / cores);
                    assertThat(seconds(0.3, threads, rivals, Cores.plain(cores), 0))
                            .isCloseTo(7 + 3 * stretch, within(1e-9));
                }
            }
        }
    }

    @Test
    public void aRivalThatIsThereHalfTheTimeTakesAQuarterOfACore() {
        assertThat(seconds(1, 1, 0.5, Cores.plain(1), 0)).isCloseTo(10 / 0.75, within(1e-9));
    }

    @Test
    public void aQuotaSlowsEvenATaskThatIsAlone() {
        assertThat(seconds(1, 1, 0, Cores.plain(0.5), 0)).isEqualTo(20);
    }

    @Test
    public void theNodesUpkeepCostsOnlyATaskThatWouldUseEveryCore() {
        assertThat(seconds(1, 1, 0, new Cores(2, 0.1, null), 0)).isEqualTo(10);
        assertThat(seconds(1, 2, 0, new Cores(2, 0.1, null), 0)).isCloseTo(10 / 0.95, within(1e-9));
    }

    @Test
    public void companionsAreRivalsWhileTheyAreBusy() {
        assertThat(seconds(1, 1, 0, Cores.plain(2), 1)).isEqualTo(10);
        assertThat(seconds(1, 1, 2, Cores.plain(2), 1)).isEqualTo(20);
        assertThat(seconds(0.5, 1, 0, Cores.plain(1), 2)).isEqualTo(15);
    }

    @Test
    public void aGroupHasOneShareHoweverManyItsThreads() {
        assertThat(seconds(1, 1, 4, new Cores(1, 0, 4.0), 0)).isEqualTo(20);
        assertThat(seconds(1, 1, 4, new Cores(2, 0, 4.0), 0)).isEqualTo(10);
        assertThat(seconds(1, 8, 3, new Cores(2, 0, 1.0), 0)).isEqualTo(40);
    }

    @Test
    public void aGroupLeavesWhatItsThreadsCannotUse() {
        assertThat(seconds(1, 8, 1, new Cores(8, 0, 1.0), 0)).isCloseTo(10 * 8 / 7.0, within(1e-9));
    }

    @Override
    protected DurationEstimator estimator() {
        return new ProfileEstimator();
    }
}
