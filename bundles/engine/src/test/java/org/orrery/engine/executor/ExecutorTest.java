package org.orrery.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.Peer;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.model.Offer;

/** One worker, with a mapper that the test plays. Whole clusters are tested in the simulator. */
public class ExecutorTest {
    private static final Term TERM = new Term("n1", 1);
    private static final Charter CHARTER = Charter.standard(List.of("n1", "n2"));
    private static final JobRecord JOB =
            new JobRecord("j", "a job", Priority.LOW, 1, Digest.NONE, 1, 0, 0, null, null, null);
    private static final Asset OUTPUT = Asset.output("j", Digest.of(new byte[1]));

    private final Executor executor =
            new Executor(
                    new Offer(
                            new Node("n4", 1, Resources.NONE, Set.of()),
                            List.of(),
                            1,
                            List.of(),
                            Map.of(),
                            false,
                            List.of()),
                    1,
                    CHARTER,
                    1,
                    List.of(),
                    1,
                    0);
    private long nowNanos;
    private long serial;
    private Stamp lastReport;

    @Before
    public void start() {
        step(new ExecutorEvent.ConnectionChanged(true));
    }

    private List<ExecutorEffect> step(ExecutorEvent... events) {
        List<ExecutorEffect> effects = executor.step(nowNanos, List.of(events));
        for (ExecutorEffect effect : effects) {
            if (effect instanceof ExecutorEffect.Send send
                    && send.message() instanceof Report report) {
                lastReport = report.stamp();
            }
        }
        return effects;
    }

    private ExecutorEvent beacon(Stamp echo) {
        return new ExecutorEvent.Received(
                new Beacon(++serial, 0, new MapVersion(TERM, 0), Map.of("n4", echo), 0, false));
    }

    private ExecutorEvent map(JobRecord job, AssignmentMap.Copy... copies) {
        return new ExecutorEvent.Received(
                new AssignmentMap(
                        new MapVersion(TERM, ++serial),
                        Stream.of("n1", "n4")
                                .map(id -> new AssignmentMap.Seat(new Peer(id, List.of()), 1, true))
                                .toList(),
                        List.of(new AssignmentMap.Definition(job, List.of("n1"))),
                        List.of(),
                        List.of(copies),
                        List.of()));
    }

    /** Lets time pass under the mapper until a sweep, and returns the trees that it keeps. */
    private Set<Digest> keptByNextSweep() {
        while (true) {
            nowNanos += Duration.ofMillis(500).toNanos();
            for (ExecutorEffect effect : step(beacon(lastReport))) {
                if (effect instanceof ExecutorEffect.Collect sweep) {
                    return sweep.trees();
                }
            }
        }
    }

    @Test
    public void whatHasPartlyComeIsKeptWhileItsHolderIsAwayAndUntilItsJobIsDone() {
        step(
                beacon(lastReport),
                map(
                        JOB,
                        new AssignmentMap.Copy(
                                "n4", new Holding(OUTPUT, Holding.State.KEPT), List.of("n1"))));
        assertThat(step(map(JOB))).hasAtLeastOneElementOfType(ExecutorEffect.CancelFetch.class);
        assertThat(keptByNextSweep()).containsExactly(OUTPUT.digest());

        step(map(JOB.ended(new JobRecord.End(JobState.DONE, 1, 1, null, false), 2)));
        assertThat(keptByNextSweep()).isEmpty();
    }

    @Test
    public void theEchoOfAnOlderTwinIsNotTakenForItsOwn() {
        step(beacon(new Stamp(1, 500, 600_000)), map(JOB));
        assertThat(executor.mapper()).isEmpty();

        step(beacon(lastReport), map(JOB));
        assertThat(executor.mapper()).isPresent();
    }

    @Test
    public void aMapperThatIsShutOutIsLeftAtOnce() {
        step(beacon(lastReport), map(JOB));

        step(new ExecutorEvent.CharterChanged(CHARTER.with(List.of("n2"), Set.of("n1"))));

        assertThat(executor.mapper()).isEmpty();
    }
}
