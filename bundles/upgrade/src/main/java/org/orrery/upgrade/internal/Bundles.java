package org.orrery.upgrade.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.LoggerFactory;

/** Brings the framework's bundles in line with a patch whose files are in place. */
final class Bundles {
    private final BundleContext framework;

    /** With the system bundle's context, which stays valid when this bundle is updated. */
    Bundles(BundleContext framework) {
        this.framework = framework;
    }

    boolean isInstalled(String location) {
        return framework.getBundle(location) != null;
    }

    void uninstall(Patch patch) throws IOException {
        for (Bundle bundle : framework.getBundles()) {
            if (!patch.bundles().getOrDefault(bundle.getLocation(), true)) {
                try {
                    bundle.uninstall();
                } catch (BundleException e) {
                    throw new IOException(
                            bundle.getSymbolicName() + " cannot be removed: " + e.getMessage(), e);
                }
            }
        }
    }

    /** One that does not start is left for the examination to find. */
    void installAndUpdate(Patch patch) throws IOException {
        try {
            for (Map.Entry<String, Boolean> loose : patch.bundles().entrySet()) {
                if (loose.getValue() && !isInstalled(loose.getKey())) {
                    markStarted(framework.installBundle(loose.getKey(), open(loose.getKey())));
                }
            }
        } catch (BundleException e) {
            throw new IOException("it cannot be installed: " + e.getMessage(), e);
        }
        for (Bundle bundle : framework.getBundles()) {
            if (Artifact.at(bundle.getLocation())
                            .filter(place -> patch.files().containsKey(place.path()))
                            .isPresent()
                    && isStale(bundle)) {
                update(bundle);
            }
        }
    }

    /** Restarts the bundles that still use classes of one that has been updated or removed. */
    void refresh() throws InterruptedException {
        FrameworkWiring wiring = framework.getBundle().adapt(FrameworkWiring.class);
        if (!wiring.getRemovalPendingBundles().isEmpty()) {
            CountDownLatch done = new CountDownLatch(1);
            wiring.refreshBundles(null, event -> done.countDown());
            done.await();
        }
    }

    private static void update(Bundle bundle) throws IOException {
        try {
            bundle.update(open(bundle.getLocation()));
        } catch (BundleException e) {
            if (isStale(bundle)) {
                throw new IOException(
                        bundle.getSymbolicName() + " cannot be updated: " + e.getMessage(), e);
            }
        }
    }

    private static void markStarted(Bundle bundle) {
        try {
            if (!isFragment(bundle)) {
                bundle.start();
            }
        } catch (BundleException e) {
            LoggerFactory.getLogger(Bundles.class).debug("{} does not start", bundle, e);
        }
    }

    static boolean isFragment(Bundle bundle) {
        return bundle.getHeaders("").get(Constants.FRAGMENT_HOST) != null;
    }

    /** By content, since a version need not change with it, and no clock is trusted. */
    private static boolean isStale(Bundle bundle) throws IOException {
        Set<String> unmatched = new HashSet<>(filesOf(bundle, "/"));
        try (ZipInputStream jar = new ZipInputStream(open(bundle.getLocation()))) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                if (!entry.isDirectory()
                        && !(unmatched.remove(entry.getName())
                                && Arrays.equals(
                                        jar.readAllBytes(), read(bundle, entry.getName())))) {
                    return true;
                }
            }
        }
        return !unmatched.isEmpty();
    }

    /** The paths of a bundle's own files in a folder and below it. */
    static List<String> filesOf(Bundle bundle, String folder) {
        Enumeration<String> paths = bundle.getEntryPaths(folder);
        return paths == null
                ? List.of()
                : Collections.list(paths).stream()
                        .flatMap(
                                path ->
                                        path.endsWith("/")
                                                ? filesOf(bundle, path).stream()
                                                : Stream.of(path))
                        .toList();
    }

    static byte[] read(Bundle bundle, String path) throws IOException {
        try (InputStream bytes = bundle.getEntry(path).openStream()) {
            return bytes.readAllBytes();
        }
    }

    private static InputStream open(String location) throws IOException {
        return URI.create(location).toURL().openStream();
    }
}
