package org.orrery.transport.mqtt.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.Test;

public class BackoffTest {
    private final Backoff backoff = new Backoff(Duration.ofSeconds(5), new Random(1));

    @Test
    public void pausesDoubleUpToTheCapAndStayJittered() {
        List<Long> pauses = millis(30, () -> backoff.afterFailure(Duration.ZERO));

        assertThat(pauses.get(0)).isBetween(50L, 100L);
        assertThat(pauses.get(3)).isBetween(400L, 800L);
        assertThat(pauses.subList(6, 30))
                .allMatch(pause -> pause >= 2500 && pause <= 5000)
                .doesNotHaveDuplicates();
    }

    @Test
    public void aClosedPortIsTriedQuicklyButNotForEver() {
        assertThat(millis(Backoff.QUICK_TRIES, backoff::afterClosedPort))
                .allMatch(pause -> pause <= 100);
        assertThat(millis(10, backoff::afterClosedPort).get(9)).isGreaterThanOrEqualTo(2500);
    }

    @Test
    public void onlyAConnectionThatLastedResetsIt() {
        millis(Backoff.QUICK_TRIES + 10, backoff::afterClosedPort);

        assertThat(backoff.afterFailure(Backoff.LASTING.minusMillis(1)).toMillis())
                .isGreaterThanOrEqualTo(2500);
        assertThat(backoff.afterFailure(Backoff.LASTING).toMillis()).isLessThanOrEqualTo(100);
        assertThat(millis(10, backoff::afterClosedPort)).allMatch(pause -> pause <= 100);
    }

    private static List<Long> millis(int count, Supplier<Duration> pause) {
        return Stream.generate(pause).limit(count).map(Duration::toMillis).toList();
    }
}
