package org.orrery.estimator.transfers.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.model.Link;
import org.orrery.kit.LinkEstimatorContract;

public class TransferEstimatorTest extends LinkEstimatorContract {
    private final TransferEstimator estimator = new TransferEstimator();

    private static Transfer real(long bytes, double seconds) {
        return new Transfer("n2", bytes, seconds, 0, false);
    }

    private Double rate(Transfer... transfers) {
        return estimator.estimate(Map.of("n1", estimator.measure(List.of(transfers)))).stream()
                .map(Link::bytesPerSecond)
                .findAny()
                .orElse(null);
    }

    @Test
    public void oneTransferShowsAChangeEitherWay() {
        Transfer fast = real(100_000_000, 1);
        Transfer slow = real(250_000, 2);

        assertThat(rate(fast, slow)).isEqualTo(125_000);
        assertThat(rate(slow, real(2_000_000, 0.01))).isEqualTo(2e8);
    }

    @Test
    public void smallTransfersCountOnlyTogether() {
        assertThat(rate(real(2_000, 0.001))).isNull();
        assertThat(rate(real(250_000, 2), real(2_000, 0.001))).isCloseTo(125_000, within(1_000.0));
        assertThat(rate(real(5_000, 0.04), real(5_000, 0.04))).isEqualTo(125_000);
    }

    @Test
    public void aVerySlowLinkIsKnownByItsFewBytes() {
        assertThat(rate(real(1_200, 1))).isEqualTo(1_200);
    }

    @Test
    public void aProbeThatIsOverAtOnceClearsASlowLinksName() {
        assertThat(rate(real(250_000, 2), new Transfer("n2", 100_000, 0.001, 0, true))).isNull();
        assertThat(rate(real(250_000, 2), new Transfer("n2", 100_000, 0.1, 0, true)))
                .isEqualTo(1e6);
    }

    @Test
    public void oldTransfersAreForgotten() {
        assertThat(rate(new Transfer("n2", 250_000, 2, 4_000, false))).isNull();
    }

    @Test
    public void aRealTransferOverrulesAProbeTheOtherWay() {
        Map<String, Double> probed =
                estimator.measure(List.of(new Transfer("n1", 100_000, 0.5, 0, true)));
        Map<String, Double> used = estimator.measure(List.of(real(9_000_000, 1)));

        assertThat(estimator.estimate(Map.of("n1", used, "n2", probed)))
                .containsExactly(new Link("n1", "n2", 9e6));
    }

    @Test
    public void theSlowerDirectionCounts() {
        assertThat(
                        estimator.estimate(
                                Map.of(
                                        "n1",
                                        Map.of("n2", 9e6, "n3", 5e6),
                                        "n2",
                                        Map.of("n1", 1e5))))
                .containsExactlyInAnyOrder(new Link("n1", "n2", 1e5), new Link("n1", "n3", 5e6));
    }

    @Override
    protected LinkEstimator estimator() {
        return new TransferEstimator();
    }
}
