package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** {@code --plugin} and {@code compare}. */
public class OwnPluginIT {
    private static final String THROWS = "throw new IllegalStateException(\"no idea\");";

    @Rule public final User user = new User();
    private final Jars jars = new Jars(user);

    @Before
    public void writeAProblem() throws IOException {
        user.write("set/=one.job.yaml", "tasks: [{id: a, seconds: 4, run: 'true'}]");
        user.write("set/=one.network.yaml", "nodes: [{id: n1, speed: 2}]");
    }

    @Test
    public void aFaultyProposalFailsEachCommandThatNeedsNoCluster() throws Exception {
        String nonsense =
                "proposals.accept(new Plan(java.util.List.of(new Placement(new org.orrery.api.model.TaskId(\"x\", \"y\"), 0, java.util.List.of(), 0, 1))));";
        Map<String, String> causes =
                Map.of(
                        jars.scheduler("thrower", "1.0.0", "", THROWS),
                                "it threw java.lang.IllegalStateException: no idea (Own.java:6)",
                        jars.scheduler("mute", "1.0.0", "", ""), "it proposed nothing",
                        jars.scheduler("dreamer", "1.0.0", "", nonsense),
                                "x/y is not a waiting task");
        causes.forEach(
                (jar, cause) -> {
                    for (String command : List.of("plan", "simulate")) {
                        assertThat(
                                        user.call(
                                                        command,
                                                        "set/=one.job.yaml",
                                                        "--network",
                                                        "set/=one.network.yaml",
                                                        "--plugin",
                                                        jar)
                                                .expect(1)
                                                .err())
                                .contains(cause);
                    }
                    assertThat(user.call("compare", "set", "--plugin", jar).expect(1).err())
                            .contains("=one.job.yaml", cause);
                });
    }

    @Test
    public void itFailsARunToo() throws Exception {
        assertThat(
                        user.type(
                                        "run",
                                        "set/=one.job.yaml",
                                        "--nodes",
                                        "1",
                                        "--plugin",
                                        jars.scheduler("thrower", "1.0.0", "", THROWS))
                                .expect(1)
                                .err())
                .contains("thrower threw java.lang.IllegalStateException: no idea");
        assertThat(user.processes()).isEmpty();
    }

    @Test
    public void aComparisonIsCsvWhoseNamesStayText() {
        User.Result result = user.call("compare", "set", "--schedulers", "heft,gang-olb").expect(0);
        assertThat(result.out().lines().map(line -> line.replaceFirst(",[^,]*$", "")))
                .containsExactly(
                        "problem,tasks,nodes,scheduler,makespan",
                        "'=one,1,1,heft,2.000000",
                        "'=one,1,1,gang-olb,2.000000");
        assertThat(result.err()).contains("gang-olb takes 1.000 times as long as heft");
    }

    @Test
    public void whatIsNoPluginOrNoProblemIsNamed() throws IOException {
        assertThat(
                        user.call("compare", "set", "--plugin", user.write("text.jar", "words"))
                                .expect(2)
                                .err())
                .contains("text.jar is not a jar");
        assertThat(
                        user.call("compare", "set", "--plugin", jars.of("empty.jar", "", Map.of()))
                                .expect(2)
                                .err())
                .contains("lists no scheduler");
        assertThat(
                        user.call(
                                        "compare",
                                        "set",
                                        "--plugin",
                                        jars.scheduler("heft", "1.0.0", "", ""))
                                .expect(2)
                                .err())
                .contains("another @PluginName");
        assertThat(user.call("compare", "set", "--schedulers", "hefty").expect(2).err())
                .contains("there is no scheduler 'hefty'");
        user.write("set/two.job.json", "{}");
        assertThat(user.call("compare", "set").expect(2).err())
                .contains("has no two.network.json beside it");
    }
}
