package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.formats.files.Weather;
import org.orrery.scheduler.heft.internal.HeftScheduler;
import org.orrery.simulator.Simulation;

public class ClimateTest {
    private static Simulation under(Weather.Kind kind, Double secondLasts) {
        Weather weather =
                new Weather(
                        0,
                        0,
                        List.of(
                                new Weather.Fault(kind, 5, 15.0, List.of("n1"), List.of()),
                                new Weather.Fault(kind, 10, secondLasts, List.of("n1"), List.of())),
                        List.of());
        return Simulation.of(
                job(task("a", 30)), nodes(1), weather, "heft", new HeftScheduler(), Map.of(), 1);
    }

    @Test
    public void freezesThatOverlapLastUntilTheLastHasEnded() {
        Simulation simulation = under(Weather.Kind.FREEZE, 30.0);

        assertThat(simulation.events())
                .filteredOn(event -> event.text().endsWith("thaws"))
                .singleElement()
                .satisfies(thaw -> assertThat(thaw.seconds()).isCloseTo(40, within(0.1)));
        assertThat(simulation.runs().get(0).nodes()).containsExactly("n1");
    }

    @Test
    public void aCrashForGoodOutlastsAnEarlierOneThatEnds() {
        assertThat(under(Weather.Kind.CRASH, null).job()).isNull();
    }
}
