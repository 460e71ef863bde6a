package org.orrery.itests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.karaf.features.FeaturesService;
import org.junit.Before;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.orrery.api.PluginName;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.TaskView;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;

/** What the tests inside a node share. */
public abstract class ExamTest {
    private static final long PATIENCE_MILLIS = 300_000;

    @Inject BundleContext context;

    @Inject FeaturesService features;
    @Inject ConfigurationAdmin configurations;

    Control control;

    @Configuration
    public Option[] configuration() throws Exception {
        return ExamNode.configuration();
    }

    @Before
    public void awaitTheNode() throws Exception {
        await("the node is there", () -> context.getServiceReference(Control.class) != null);
        control = context.getService(context.getServiceReference(Control.class));
        await(
                "the node offers slots",
                () -> control.status().nodes().stream().anyMatch(node -> node.slots() > 0));
    }

    <T> ServiceRegistration<T> register(Class<T> kind, String name, T plugin) {
        return context.registerService(
                kind, plugin, FrameworkUtil.asDictionary(Map.of(PluginName.PROPERTY, name)));
    }

    void assertSameHost() {
        assertSame(control, context.getService(context.getServiceReference(Control.class)));
    }

    TaskView task(String job) throws Refusal {
        return control.job(job).tasks().get(0);
    }

    void awaitDone(String job) throws Exception {
        await(job + " ends", () -> control.job(job).state().hasEnded());
        assertEquals(control.job(job).toString(), JobState.DONE, control.job(job).state());
    }

    void submit(String id, Job job) throws Exception {
        await(id + " is accepted", () -> control.submit(id, job) != null);
    }

    private static boolean holds(Callable<Boolean> condition) throws Exception {
        try {
            return condition.call();
        } catch (Refusal refusal) {
            assertTrue(
                    refusal.getMessage(),
                    refusal.kind() == Refusal.Kind.PENDING
                            || refusal.kind() == Refusal.Kind.UNAVAILABLE);
            return false;
        }
    }

    static Job job(String script, String... needs) {
        Mode mode =
                new Mode(
                        1,
                        List.of("sh", "-c", script),
                        List.of(),
                        List.of(needs),
                        Resources.ONE_SLOT,
                        null,
                        Map.of());
        Task task =
                new Task("a", null, List.of(), List.of(mode), List.of(), Map.of(), 0, null, false);
        return new Job("test", Priority.MEDIUM, null, Map.of(), List.of(task), Map.of());
    }

    /** Awaitility needs a newer Hamcrest than the one that Pax Exam puts into the node. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
        while (!holds(condition)) {
            assertTrue("gave up waiting until " + what, System.nanoTime() - deadline < 0);
            Thread.sleep(50);
        }
    }

    Bundle bundle(String name) {
        return Stream.of(context.getBundles())
                .filter(
                        bundle ->
                                bundle.getSymbolicName()
                                        .equals("org.orrery." + name.replace('-', '.')))
                .findAny()
                .orElseThrow();
    }

    static void awaitStart(Path folder, String task) throws Exception {
        Path started = folder.resolve("started");
        await(
                task + " starts",
                () -> Files.exists(started) && Files.readAllLines(started).contains(task));
    }

    /** Each task notes its start, and ends once there is a file of its name. */
    static Job gatedChain(Path folder, List<String> ids) {
        Job one =
                job(
                        "cd '"
                                + folder
                                + "'; echo $ORRERY_TASK >> started; until [ -e $ORRERY_TASK ]; do sleep 0.05; done");
        List<Task> tasks = new ArrayList<>();
        for (String id : ids) {
            List<Input> inputs =
                    tasks.isEmpty()
                            ? List.of()
                            : List.of(new Input(tasks.get(tasks.size() - 1).id(), null, 0));
            tasks.add(
                    new Task(
                            id,
                            null,
                            inputs,
                            one.tasks().get(0).modes(),
                            List.of(),
                            Map.of(),
                            0,
                            null,
                            false));
        }
        return one.withTasks(tasks);
    }
}
