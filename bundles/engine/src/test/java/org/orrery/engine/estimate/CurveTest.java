package org.orrery.engine.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.Test;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;

public class CurveTest {
    private static final long MB = 1_000_000;

    private static Footprint run(long inputBytes, double seconds) {
        return new Footprint(inputBytes, seconds, seconds, seconds, 1, 0, inputBytes / 2);
    }

    private static Curve curve(Footprint... runs) {
        return new Curve(List.of(runs));
    }

    @Test
    public void anOddRunIsOutvoted() {
        assertThat(curve(run(0, 2), run(10, 60), run(3, 2.2)).at(5).seconds()).isEqualTo(2.2);
    }

    @Test
    public void timeAndOutputFollowTheInputWhereTheyHaveDoneSo() {
        Curve curve = curve(run(10 * MB, 3), run(20 * MB, 5), run(40 * MB, 9));

        assertThat(curve.at(30 * MB).seconds()).isCloseTo(7, within(1e-9));
        assertThat(curve.at(400 * MB).seconds()).isCloseTo(81, within(1e-9));
        assertThat(curve.at(0).seconds()).isCloseTo(1, within(1e-9));
        assertThat(curve.at(400 * MB).outputBytes()).isEqualTo(200 * MB);
        assertThat(curve.covers(50 * MB)).isTrue();
        assertThat(curve.covers(400 * MB)).isFalse();
    }

    @Test
    public void noTrendIsDrawnThroughNoiseOrOneSize() {
        assertThat(
                        curve(run(MB, 5), run(2 * MB, 5.3), run(4 * MB, 4.8), run(8 * MB, 5.2))
                                .at(900 * MB)
                                .seconds())
                .isEqualTo(5.2);
        assertThat(curve(run(100 * MB, 5), run(101 * MB, 6)).at(900 * MB).seconds())
                .isBetween(5.0, 6.0);
    }

    @Test
    public void aSteepTrendNeverMakesASmallInputFree() {
        assertThat(curve(run(10 * MB, 1), run(20 * MB, 50)).at(5 * MB).seconds())
                .isCloseTo(0.5, within(0.01));
    }

    @Test
    public void manyRunsOfOneSizeDoNotPushOutAnother() {
        List<Footprint> kept = List.of(run(100 * MB, 50));
        for (int seconds = 1; seconds <= 30; seconds++) {
            kept = Curve.extend(kept, run(0, seconds));
        }

        assertThat(kept).extracting(Footprint::seconds).containsExactly(50.0, 28.0, 29.0, 30.0);
    }

    @Test
    public void anyRunsGiveABoundedProfileAndASaneCurve() {
        SplittableRandom random = new SplittableRandom(4);
        List<Footprint> kept = List.of();
        for (int count = 0; count < 2_000; count++) {
            kept =
                    Curve.extend(
                            kept,
                            run(
                                    random.nextLong(1L << random.nextInt(1, 45)),
                                    random.nextDouble(100)));
            Footprint expected = new Curve(kept).at(random.nextLong(1L << random.nextInt(1, 50)));

            assertThat(kept).hasSizeLessThanOrEqualTo(Profile.MAX_FOOTPRINTS);
            assertThat(expected.seconds()).isFinite().isNotNegative();
        }
    }
}
