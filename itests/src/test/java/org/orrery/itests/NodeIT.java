package org.orrery.itests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Dictionary;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.karaf.features.FeaturesService;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.ops4j.pax.exam.util.Filter;
import org.orrery.api.PluginName;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.metatype.MetaTypeInformation;
import org.osgi.service.metatype.MetaTypeService;

/**
 * Inside a node of the real distribution: its wiring, its settings, and plug-ins that come and go.
 */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class NodeIT {
    private static final long PATIENCE_MILLIS = 300_000;

    /** No node boots with it, but its settings are shipped. */
    private static final String OLSR = "orrery-estimator-olsr";

    @Inject private BundleContext context;

    @Inject
    @Filter(timeout = PATIENCE_MILLIS)
    private Control control;

    @Inject private FeaturesService features;
    @Inject private ConfigurationAdmin configurations;
    @Inject private MetaTypeService metatypes;

    @Configuration
    public Option[] configuration() throws Exception {
        return ExamNode.configuration();
    }

    @Before
    public void awaitTheNode() throws Exception {
        await(
                "the node offers slots",
                () -> control.status().nodes().stream().anyMatch(node -> node.slots() > 0));
    }

    @Test
    public void everyBundleIsActiveAndEverySettingIsDescribed() throws Exception {
        Set<String> optional = Set.of(OLSR, "orrery-adapter-icarus", "orrery-adapter-fpga-manager");
        features.installFeatures(optional, EnumSet.noneOf(FeaturesService.Option.class));
        try {
            assertEverySettingIsDescribed();
        } finally {
            for (String feature : optional) {
                features.uninstallFeature(feature);
            }
        }
    }

    private void assertEverySettingIsDescribed() throws Exception {
        Set<String> described = new TreeSet<>();
        for (Bundle bundle : context.getBundles()) {
            if (bundle.getSymbolicName().startsWith("org.orrery.")) {
                await(bundle + " is active", () -> bundle.getState() == Bundle.ACTIVE);
                MetaTypeInformation information = metatypes.getMetaTypeInformation(bundle);
                for (String pid : information.getPids()) {
                    Stream.of(
                                    information
                                            .getObjectClassDefinition(pid, null)
                                            .getAttributeDefinitions(-1))
                            .forEach(setting -> described.add(pid + " " + setting.getID()));
                }
            }
        }
        Set<String> shipped = new TreeSet<>();
        for (var configuration : configurations.listConfigurations("(service.pid=org.orrery.*)")) {
            Collections.list(configuration.getProperties().keys()).stream()
                    .filter(key -> !key.startsWith("service.") && !key.startsWith("felix."))
                    .forEach(key -> shipped.add(configuration.getPid() + " " + key));
        }
        assertFalse(shipped.isEmpty());
        assertEquals(described, shipped);
    }

    @Test
    public void aChangedSettingLetsAWaitingTaskRunAndRestartsNothing() throws Exception {
        submit("labelled", job("true", "lidar"));
        assertEquals("no node can take it (n1: no label 'lidar')", task("labelled").reason());

        var node = configurations.getConfiguration("org.orrery.node", null);
        Dictionary<String, Object> properties = node.getProperties();
        properties.put("labels", "radar, lidar");
        node.update(properties);

        awaitDone("labelled");
        assertSameHost();
    }

    @Test
    public void withoutItsSchedulerTheClusterSaysSoAndGoesOnWhenItIsBack() throws Exception {
        features.uninstallFeature("orrery-scheduler-heft");
        try {
            submit("unplanned", job("true"));
            await(
                    "the reason shows",
                    () -> task("unplanned").reason().contains("heft is not installed"));
            assertFalse(control.status().problems().isEmpty());
        } finally {
            features.installFeature("orrery-scheduler-heft");
        }
        awaitDone("unplanned");
        assertSameHost();
    }

    @Test
    public void aTaskOutlivesItsAdapterAndItsBus() throws Exception {
        Path folder = Files.createTempDirectory("gate");
        submit(
                "long",
                job("cd '" + folder + "'; echo >> started; until [ -e open ]; do sleep 0.1; done"));
        await("it starts", () -> Files.exists(folder.resolve("started")));

        for (String feature : List.of("orrery-adapter-process", "orrery-transport-mqtt")) {
            features.uninstallFeature(feature);
            features.installFeature(feature);
        }
        Files.createFile(folder.resolve("open"));

        awaitDone("long");
        assertEquals(1, Files.readAllLines(folder.resolve("started")).size());
        assertSameHost();
    }

    @Test
    public void aStrangersPluginsAreUsedAndOneThatThrowsIsSetAside() throws Exception {
        submit("before", job("true"));
        awaitDone("before");
        CompletableFuture<Snapshot> seen = new CompletableFuture<>();
        Scheduler broken =
                (snapshot, budget, proposals) -> {
                    seen.complete(snapshot);
                    throw new StackOverflowError();
                };
        List<ServiceRegistration<?>> registrations =
                List.of(
                        register(
                                DurationEstimator.class,
                                "oracle",
                                prospect -> OptionalDouble.of(42)),
                        register(Scheduler.class, "broken", broken));
        try {
            control.chooseScheduler("broken");
            submit("after", job("true"));
            awaitDone("after");

            Estimate estimate = seen.join().estimates().find(new TaskId("after", "a"), 0, "n1");
            assertEquals("oracle", estimate.estimator());
            assertEquals(42, estimate.seconds(), 0);
            assertEquals("heft", control.status().scheduler());
            assertTrue(
                    control.status().problems().toString(),
                    control.status()
                            .problems()
                            .get(0)
                            .contains("broken threw java.lang.StackOverflowError"));
        } finally {
            control.chooseScheduler("heft");
            registrations.forEach(ServiceRegistration::unregister);
        }
    }

    @Test
    public void theRadioEstimatorIsInstalledAndSetUpWithoutStoppingABundle() throws Exception {
        Path topology =
                Files.writeString(
                        Files.createTempFile("topology", ".json"),
                        """
                        {"type": "NetworkGraph", "router_id": "r", "nodes": [], "links": []}
                        """);
        List<Bundle> stopped = new CopyOnWriteArrayList<>();
        SynchronousBundleListener listener =
                event -> {
                    if (event.getType() == BundleEvent.STOPPED) {
                        stopped.add(event.getBundle());
                    }
                };
        var olsr = configurations.getConfiguration("org.orrery.estimator.olsr", null);
        Dictionary<String, Object> properties = olsr.getProperties();
        properties.put("topologyFile", topology.toString());
        olsr.update(properties);
        context.addBundleListener(listener);
        features.installFeature(OLSR);
        try {
            String filter = "(" + PluginName.PROPERTY + "=olsr)";
            Callable<Collection<ServiceReference<LinkEstimator>>> found =
                    () -> context.getServiceReferences(LinkEstimator.class, filter);
            await("it is registered", () -> !found.call().isEmpty());
            LinkEstimator estimator = context.getService(found.call().iterator().next());

            assertEquals(Map.of("@r", 1.0), estimator.measure(List.of()));
            assertEquals(List.of(), stopped);
        } finally {
            context.removeBundleListener(listener);
            features.uninstallFeature(OLSR);
        }
    }

    private <T> ServiceRegistration<T> register(Class<T> kind, String name, T plugin) {
        return context.registerService(
                kind, plugin, FrameworkUtil.asDictionary(Map.of(PluginName.PROPERTY, name)));
    }

    private void assertSameHost() {
        assertSame(control, context.getService(context.getServiceReference(Control.class)));
    }

    private TaskView task(String job) throws Refusal {
        return control.job(job).tasks().get(0);
    }

    private void awaitDone(String job) throws Exception {
        await(job + " ends", () -> control.job(job).state().hasEnded());
        assertEquals(control.job(job).toString(), JobState.DONE, control.job(job).state());
    }

    private void submit(String id, Job job) throws Exception {
        await(id + " is accepted", () -> control.submit(id, job) != null);
    }

    private static boolean holds(Callable<Boolean> condition) throws Exception {
        try {
            return condition.call();
        } catch (Refusal refusal) {
            assertEquals(refusal.getMessage(), Refusal.Kind.PENDING, refusal.kind());
            return false;
        }
    }

    private static Job job(String script, String... needs) {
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
    private static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
        while (!holds(condition)) {
            assertTrue("gave up waiting until " + what, System.nanoTime() - deadline < 0);
            Thread.sleep(50);
        }
    }
}
