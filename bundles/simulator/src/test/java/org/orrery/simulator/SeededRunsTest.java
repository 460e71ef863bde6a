package org.orrery.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.Test;

/** {@code -Dorrery.seeds=N} runs more seeds, and {@code -Dorrery.seed=S} one. */
public class SeededRunsTest {
    private static final int SEEDS = Integer.getInteger("orrery.seeds", 400);

    @Test
    public void thePromisesHoldInAnyStorm() {
        Long only = Long.getLong("orrery.seed");
        LongStream seeds = only == null ? LongStream.range(0, SEEDS) : LongStream.of(only);

        Optional<String> failure =
                seeds.parallel()
                        .mapToObj(SeededRun::new)
                        .flatMap(run -> run.failure().stream())
                        .findFirst();

        assertThat(failure).withFailMessage(() -> failure.orElseThrow()).isEmpty();
    }

    @Test
    public void aSeedGivesTheSameRunEachTime() {
        SeededRun first = new SeededRun(7);
        SeededRun second = new SeededRun(7);
        first.failure();
        second.failure();

        assertThat(first.cluster().trials()).isNotEmpty();
        assertThat(second.cluster().chronicle().entries())
                .isEqualTo(first.cluster().chronicle().entries());
    }
}
