package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.simulator.world.Sketch.nodes;

import java.util.List;
import java.util.stream.IntStream;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.MissionView.ApplicationView;

/** What the tests of missions share. */
abstract class MissionScenario extends Scenario {
    void fly(Draft draft) {
        boot(nodes(3));
        start(draft);
    }

    void start(Draft draft) {
        draft.startOn(cluster);
        assertThat(cluster.advanceUntil(cluster::hasAnswered, LONG_ENOUGH)).isTrue();
    }

    void put(String node, int first, int last) {
        names(first, last)
                .forEach(name -> cluster.node(node).folders().put(Draft.NAME, "raw", name, 1_000));
    }

    static List<String> names(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(number -> "i" + number).toList();
    }

    List<String> delivered(String node) {
        return cluster.node(node).folders().delivered().stream().map(Draft::root).toList();
    }

    MissionView mission() {
        return cluster.missions().view(Draft.NAME).orElseThrow();
    }

    ApplicationView application(String id) {
        return Draft.application(mission(), id);
    }
}
