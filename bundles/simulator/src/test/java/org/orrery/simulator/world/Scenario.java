package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.plan.Scheduler;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Outcome;
import org.orrery.scheduler.gang.internal.DeadlineScheduler;
import org.orrery.scheduler.gang.internal.OlbScheduler;
import org.orrery.scheduler.gang.internal.PreemptScheduler;
import org.orrery.scheduler.gang.internal.PriorityScheduler;
import org.orrery.scheduler.heft.internal.HeftScheduler;

/** What the tests in virtual time share. */
abstract class Scenario {
    static final Duration LONG_ENOUGH = Duration.ofHours(1);

    VirtualCluster cluster;

    static final Map<String, Scheduler> SCHEDULERS =
            new TreeMap<>(
                    Map.of(
                            "heft",
                            new HeftScheduler(),
                            "gang-olb",
                            new OlbScheduler(),
                            "gang-priority",
                            new PriorityScheduler(),
                            "gang-preempt",
                            new PreemptScheduler(),
                            "gang-deadline",
                            new DeadlineScheduler()));

    static Setup setup(Network network, Programs programs) {
        return new Setup(network, SCHEDULERS, "heft", programs, 1);
    }

    static Network network(Node... nodes) {
        return new Network(List.of(nodes), List.of());
    }

    void boot(String scheduler, Network network, Programs programs) {
        boot(new Setup(network, SCHEDULERS, scheduler, programs, 1).checked());
    }

    /** Why each attempt of a task ended, where it did not succeed. */
    List<String> failures(String job, String task) {
        return view(job, task).history().stream()
                .map(TaskView.AttemptView::outcome)
                .filter(Objects::nonNull)
                .map(Outcome::failure)
                .filter(Objects::nonNull)
                .toList();
    }

    void boot(Network network) {
        boot(network, Programs.AS_GUESSED);
    }

    void boot(Network network, Programs programs) {
        boot(setup(network, programs).checked());
    }

    void boot(Setup setup) {
        cluster = new VirtualCluster(setup);
        pass(3);
        assertThat(cluster.isWhole()).isTrue();
    }

    void pass(double seconds) {
        cluster.advance(Duration.ofMillis(Math.round(seconds * 1000)));
    }

    /** Cuts or mends all of a node's links. It works on meanwhile. */
    void cutOff(String node, boolean isCut) {
        List<String> others =
                cluster.status().nodes().stream()
                        .map(NodeView::id)
                        .filter(id -> !id.equals(node))
                        .toList();
        cluster.strike(Weather.Kind.CUT, List.of(node), others, isCut);
    }

    JobView run(Job job) {
        cluster.submit("job", job);
        return finish("job");
    }

    JobView finish(String job) {
        cluster.advanceUntil(() -> cluster.hasEnded(job), LONG_ENOUGH);
        return view(job);
    }

    JobView view(String job) {
        try {
            return cluster.job(job);
        } catch (Refusal refusal) {
            throw new AssertionError(refusal);
        }
    }

    TaskView view(String job, String task) {
        return view(job).tasks().stream()
                .filter(each -> each.id().equals(task))
                .findFirst()
                .orElseThrow();
    }

    NodeView member(String node) {
        return cluster.status().nodes().stream()
                .filter(each -> each.id().equals(node))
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
