package org.orrery.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.scheduler.heft.internal.HeftScheduler;

/** What the tests in virtual time share. */
abstract class Scenario {
    static final Duration LONG_ENOUGH = Duration.ofHours(1);

    VirtualCluster cluster;

    void boot(Network network) {
        boot(network, Programs.AS_GUESSED);
    }

    void boot(Network network, Programs programs) {
        cluster =
                new VirtualCluster(
                        network, Map.of("heft", new HeftScheduler()), "heft", programs, 1);
        pass(1);
    }

    void pass(double seconds) {
        cluster.advance(Duration.ofMillis(Math.round(seconds * 1000)));
    }

    JobView run(Job job) {
        cluster.submit("job", job);
        return finish("job");
    }

    JobView finish(String job) {
        return cluster.finish(job, LONG_ENOUGH);
    }

    TaskView view(String job, String task) {
        return cluster.job(job).tasks().stream()
                .filter(each -> each.id().equals(task))
                .findFirst()
                .orElseThrow();
    }

    List<Trial> trials(String task) {
        return cluster.trials().stream().filter(trial -> trial.task().task().equals(task)).toList();
    }

    Trial only(String task) {
        assertThat(trials(task)).hasSize(1);
        return trials(task).get(0);
    }
}
