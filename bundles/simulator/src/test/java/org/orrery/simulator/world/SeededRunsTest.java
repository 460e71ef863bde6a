package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.Test;
import org.orrery.api.model.Device;

/** {@code -Dorrery.seeds=N} runs more seeds, and {@code -Dorrery.seed=S} one. */
public class SeededRunsTest {
    private static final int SEEDS = Integer.getInteger("orrery.seeds", 300);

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

    @Test
    public void theSeedsHaveGangsPreemptionsCheckpointsFpgasAndVotes() {
        List<SeededRun> runs =
                LongStream.range(0, 60)
                        .parallel()
                        .mapToObj(SeededRun::new)
                        .peek(SeededRun::failure)
                        .toList();
        List<Trial> trials = runs.stream().flatMap(run -> run.cluster().trials().stream()).toList();

        assertThat(runs).anyMatch(run -> run.preemptions() > 0);
        assertThat(trials)
                .anyMatch(trial -> trial.rank() == 2 && trial.hasSucceeded())
                .anyMatch(trial -> trial.rank() > 0 && !trial.hasSucceeded())
                .anyMatch(trial -> trial.attempt().checkpoint() != null)
                .anyMatch(trial -> trial.attempt().devices().containsKey(Device.FPGA))
                .anyMatch(trial -> trial.behaviour().output() == Programs.Output.FLIPPED);
    }
}
