package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.Test;

public class FusionTest {
    private static final int ROWS = 4000;

    @Test
    public void errorsThatComeAllTheTimeAreNormal() {
        assertThat(anomalies(row -> row % 100 == 0 ? 50 : 1)).isEmpty();
    }

    @Test
    public void aRareErrorIsAnAnomalyHoweverLongItLasts() {
        assertThat(anomalies(row -> row >= 1000 && row < 1600 ? 4 : 1))
                .containsExactly(new Anomaly(1000, 1599, 1000, 2.5, View.SHORT));
    }

    @Test
    public void nearAlarmsJoinAndKeepTheHigherPeak() {
        Map<Integer, Double> errors = Map.of(1000, 4.0, 1030, 8.0, 3999, 4.0);
        assertThat(anomalies(row -> errors.getOrDefault(row, 1.0)))
                .containsExactly(
                        new Anomaly(1000, 1030, 1030, 5, View.SHORT),
                        new Anomaly(3999, 3999, 3999, 2.5, View.SHORT));
    }

    @Test
    public void theEchoOfASpikeDoesNotWidenItsAlarm() {
        assertThat(anomalies(row -> row == 1000 ? 16 : Math.abs(row - 1000) < 16 ? 4 : 1))
                .containsExactly(new Anomaly(1000, 1000, 1000, 10, View.SHORT));
    }

    @Test
    public void whatIsLeftOfAPerfectFitIsNoAnomaly() {
        assertThat(anomalies(row -> row == 1000 ? 1e-3 : 1e-9)).isEmpty();
    }

    private static List<Anomaly> anomalies(IntToDoubleFunction errorOfRow) {
        double[] squares =
                IntStream.range(0, ROWS)
                        .mapToDouble(errorOfRow)
                        .map(error -> error * error)
                        .toArray();
        return new Fusion(ROWS, Map.of(View.SHORT, List.of(squares, squares))).anomalies();
    }
}
