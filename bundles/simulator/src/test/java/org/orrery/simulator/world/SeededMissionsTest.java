package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.Test;

/** {@code -Dorrery.missions=N} runs more seeds, and {@code -Dorrery.seed=S} one. */
public class SeededMissionsTest {
    private static final int SEEDS = Integer.getInteger("orrery.missions", 16);

    @Test
    public void everyItemIsAccountedForInAnyStorm() {
        Long only = Long.getLong("orrery.seed");
        LongStream seeds = only == null ? LongStream.range(0, SEEDS) : LongStream.of(only);

        List<String> failures =
                seeds.parallel()
                        .mapToObj(SeededMission::new)
                        .flatMap(mission -> mission.failure().stream())
                        .toList();

        assertThat(failures)
                .withFailMessage(
                        () ->
                                failures.stream()
                                                .map(
                                                        failure ->
                                                                failure.substring(
                                                                        0,
                                                                        failure.indexOf(
                                                                                "To repeat")))
                                                .collect(Collectors.joining())
                                        + failures.get(0))
                .isEmpty();
    }
}
