package org.orrery.itests;

import static org.awaitility.Awaitility.await;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.karaf.features.FeaturesService;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.store.Parcel;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleWiring;

/** Karaf's own commands, on each kind of plug-in, while work runs. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class SwapIT extends ExamTest {
    private static final List<String> PLUG_INS =
            List.of(
                    "scheduler-search",
                    "estimator-profile",
                    "transport-http",
                    "transport-chunks",
                    "transport-mqtt",
                    "adapter-process");
    private static final int SWAPS = 200;

    @Test
    public void eachKindIsRemovedInstalledAndUpdatedWhileATaskRunsAndOthersWait() throws Exception {
        Path folder = Files.createTempDirectory("gates");
        submit("swapped", gatedChain(folder, PLUG_INS));
        Set<String> stopped = new ConcurrentSkipListSet<>();
        SynchronousBundleListener listener =
                event -> {
                    if (event.getType() == BundleEvent.STOPPED) {
                        stopped.add(event.getBundle().getSymbolicName());
                    }
                };
        context.addBundleListener(listener);
        for (String plugin : PLUG_INS) {
            awaitStart(folder, plugin);
            stopped.clear();
            features.uninstallFeature("orrery-" + plugin);
            features.installFeature("orrery-" + plugin);
            bundle(plugin).update();
            stopped.remove("org.eclipse.paho.client.mqttv3");
            assertEquals(Set.of(bundle(plugin).getSymbolicName()), stopped);
            Files.createFile(folder.resolve(plugin));
        }
        context.removeBundleListener(listener);
        awaitDone("swapped");
        assertEquals(PLUG_INS, Files.readAllLines(folder.resolve("started")));
        assertSameHost();
    }

    @Test
    public void withNoSchedulerAtAllTheMapRunsOn() throws Exception {
        Path folder = Files.createTempDirectory("gates");
        submit("mapped", gatedChain(folder, List.of("a", "b")));
        awaitStart(folder, "a");
        Set<String> schedulers =
                Set.of("orrery-scheduler-search", "orrery-scheduler-heft", "orrery-scheduler-gang");
        features.uninstallFeatures(schedulers, EnumSet.noneOf(FeaturesService.Option.class));
        try {
            assertTrue(control.status().problems().toString().contains("search is not installed"));
            Files.createFile(folder.resolve("a"));
            Files.createFile(folder.resolve("b"));
            awaitDone("mapped");
        } finally {
            features.installFeatures(schedulers, EnumSet.noneOf(FeaturesService.Option.class));
        }
    }

    @Test
    public void aWaitingTaskUsesTheFpgaOfADriverThatIsAdded() throws Exception {
        Path sysfs = Files.createTempDirectory("sysfs");
        Path manager = Files.createDirectory(sysfs.resolve("fpga0"));
        Files.writeString(manager.resolve("state"), "operating\n");
        Files.createFile(manager.resolve("firmware"));
        var driver = configurations.getConfiguration("org.orrery.adapter.fpgamanager", null);
        driver.update(
                FrameworkUtil.asDictionary(
                        Map.of("managers", sysfs.toString(), "firmware", sysfs.toString())));
        Job plain = job("echo \"$ORRERY_DEVICE\" >> '" + sysfs.resolve("used") + "'");
        Task task = plain.tasks().get(0);
        Parcel bitstream = Parcel.of("design", manager.resolve("state"));
        Blobs store = context.getService(context.getServiceReference(Blobs.class));
        for (Digest blob : bitstream.blobs()) {
            store.put(blob, bitstream.open(blob));
        }
        Mode mode =
                new Mode(
                        "fpga=1",
                        1,
                        1,
                        "design",
                        task.modes().get(0).command(),
                        List.of("design"),
                        List.of(),
                        Resources.ONE_SLOT,
                        null,
                        Map.of(),
                        0);
        submit(
                "fabric",
                plain.withTasks(List.of(task.with(List.of(), List.of(mode))))
                        .withFiles(Map.of("design", bitstream.content())));
        assertTrue(
                task("fabric").reason(),
                task("fabric").reason().toLowerCase(Locale.ROOT).contains("fpga"));

        features.installFeature("orrery-adapter-fpga-manager");
        awaitDone("fabric");
        assertEquals(List.of(manager.toString()), Files.readAllLines(sysfs.resolve("used")));
        assertSameHost();
    }

    @Test
    @Category(Heavy.class)
    public void swapsLeaveNoThreadAndNoClassBehind() throws Exception {
        // The JVM makes classes of its own for code that has become hot.
        swap("warm", SWAPS);
        Census before = settled(new Census(Integer.MAX_VALUE, Integer.MAX_VALUE));
        List<WeakReference<ClassLoader>> replaced = swap("counted", SWAPS);
        await(
                "the replaced bundles are unloaded",
                () -> {
                    System.gc();
                    return replaced.stream().allMatch(loader -> loader.refersTo(null));
                });
        Census after = settled(new Census(before.threads(), before.classes() * 101 / 100));
        System.out.println(SWAPS + " swaps: from " + before + " to " + after);
    }

    /** Updates the plug-ins in turn, and has a job use each new set of them. */
    private List<WeakReference<ClassLoader>> swap(String name, int count) throws Exception {
        List<WeakReference<ClassLoader>> replaced = new ArrayList<>();
        for (int swap = 1; swap <= count; swap++) {
            Bundle bundle = bundle(PLUG_INS.get(swap % PLUG_INS.size()));
            replaced.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
            bundle.update();
            if (swap % PLUG_INS.size() == 0 || swap == count) {
                submit(name + swap, job("true"));
                awaitDone(name + swap);
            }
        }
        return replaced;
    }

    private Census settled(Census limit) throws Exception {
        Callable<Census> count =
                () -> {
                    System.gc();
                    return new Census(
                            ManagementFactory.getThreadMXBean().getThreadCount(),
                            ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
                };
        await(
                "the pools are idle",
                () ->
                        Thread.getAllStackTraces().keySet().stream()
                                .noneMatch(
                                        thread ->
                                                thread.getName()
                                                        .matches(
                                                                "orrery-(attempt|errand|fetch)-.*")));
        await("there are no more than " + limit, () -> count.call().isWithin(limit));
        return count.call();
    }

    private record Census(int threads, int classes) {
        boolean isWithin(Census limit) {
            return threads <= limit.threads && classes <= limit.classes;
        }
    }
}
