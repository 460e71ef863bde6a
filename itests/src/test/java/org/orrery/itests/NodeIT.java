package org.orrery.itests;

import static org.awaitility.Awaitility.await;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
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
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.karaf.features.FeaturesService;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.metatype.MetaTypeInformation;
import org.osgi.service.metatype.MetaTypeService;

/**
 * Inside a node of the real distribution: its wiring, its settings, and plug-ins that come and go.
 */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class NodeIT extends ExamTest {
    /** No node boots with it, but its settings are shipped. */
    private static final String OLSR = "orrery-estimator-olsr";

    @Inject private MetaTypeService metatypes;

    @Test
    public void everyBundleIsActiveAndEverySettingIsDescribed() throws Exception {
        Set<String> optional =
                Set.of(
                        OLSR,
                        "orrery-adapter-icarus",
                        "orrery-adapter-fpga-manager",
                        "orrery-adapter-slurm");
        // It must not find this machine's own Slurm, if there is one.
        var slurm = configurations.getConfiguration("org.orrery.adapter.slurm", "?");
        var settings = slurm.getProperties();
        settings.put("commands", context.getDataFile("no-commands").getPath());
        slurm.update(settings);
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
        features.uninstallFeature("orrery-scheduler-search");
        try {
            submit("unplanned", job("true"));
            await(
                    "the reason shows",
                    () -> task("unplanned").reason().contains("search is not installed"));
            assertFalse(control.status().problems().isEmpty());
        } finally {
            features.installFeature("orrery-scheduler-search");
        }
        awaitDone("unplanned");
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
            assertEquals("search", control.status().scheduler());
            assertTrue(
                    control.status().problems().toString(),
                    control.status()
                            .problems()
                            .get(0)
                            .contains("broken threw java.lang.StackOverflowError"));
        } finally {
            control.chooseScheduler("search");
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

    /** This class must use no package of these bundles, or it is refreshed with them. */
    @Test
    public void aProcessOutlivesAnUpdateOfTheNodesOwnBundles() throws Exception {
        Path folder = Files.createTempDirectory("gates");
        submit("outliving", gatedChain(folder, List.of("a", "b")));
        awaitStart(folder, "a");
        for (String name : List.of("engine", "store", "node", "web", "dashboard", "upgrade")) {
            bundle(name).update();
        }
        CountDownLatch refreshed = new CountDownLatch(1);
        context.getBundle(0)
                .adapt(FrameworkWiring.class)
                .refreshBundles(null, event -> refreshed.countDown());
        refreshed.await();
        awaitTheNode();
        Files.createFile(folder.resolve("a"));
        Files.createFile(folder.resolve("b"));
        awaitDone("outliving");
        assertEquals(List.of("a", "b"), Files.readAllLines(folder.resolve("started")));
    }

    @Test
    public void aChangeInConfigAdminIsNotWrittenBackOverItsFile() throws Exception {
        Path file = Path.of(context.getProperty("karaf.etc"), "org.orrery.mapper.cfg");
        String before = Files.readString(file);
        Semaphore heard = new Semaphore(0);
        ServiceRegistration<?> listener =
                context.registerService(
                        ConfigurationListener.class, event -> heard.release(), null);
        var mapper = configurations.getConfiguration("org.orrery.mapper", null);
        Dictionary<String, Object> properties = mapper.getProperties();
        // Listeners hear of the second change once all have dealt with the first.
        for (String count : List.of("777", "778")) {
            properties.put("keepJobs", count);
            mapper.update(properties);
        }
        heard.acquire(2);
        listener.unregister();
        assertEquals(before, Files.readString(file));
    }
}
