package org.orrery.upgrade.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Task;
import org.orrery.formats.wire.Json;
import org.orrery.security.PrivateFiles;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lays out the packs that are installed, and takes away those that are not. A pack is a bundle with
 * the header {@value #HEADER}: its {@code missions/} goes into the node's folder, and the lines of
 * its {@code etc/*.cfg} into the node's settings. Thread-safe.
 */
final class Packs implements SynchronousBundleListener {
    private static final Logger LOG = LoggerFactory.getLogger(Packs.class);
    private static final String HEADER = "Orrery-Pack";

    private final BundleContext framework;
    private final SettingFiles settings;
    private final Path base;
    private final Path file;

    Packs(BundleContext framework, SettingFiles settings, Path base) {
        this.framework = framework;
        this.settings = settings;
        this.base = base;
        file = Archive.folderOf(base).resolve("packs.json");
    }

    /** So that a pack is laid out by the time that {@code feature:install} returns. */
    @Override
    public void bundleChanged(BundleEvent event) {
        if ((event.getType() == BundleEvent.STARTED || event.getType() == BundleEvent.UNINSTALLED)
                && isPack(event.getBundle())) {
            try {
                reconcile();
            } catch (IOException | IllegalArgumentException e) {
                LOG.error("The packs are not laid out: {}", e.getMessage());
            }
        }
    }

    synchronized void reconcile() throws IOException {
        Map<String, Bundle> installed = new LinkedHashMap<>();
        Stream.of(framework.getBundles())
                .filter(Packs::isPack)
                .forEach(bundle -> installed.put(bundle.getSymbolicName(), bundle));
        List<Laid> laid =
                new ArrayList<>(
                        Archive.read(file, Inventory.class)
                                .map(Inventory::packs)
                                .orElse(List.of()));
        for (int last = laid.size() - 1; last >= 0; last--) {
            Bundle bundle = installed.get(laid.get(last).name());
            if (bundle != null && laid.get(last).content().equals(contentOf(bundle))) {
                installed.remove(bundle.getSymbolicName());
            } else {
                takeAway(laid.remove(last));
                write(laid);
            }
        }
        for (Bundle bundle : installed.values()) {
            Content content = contentOf(bundle);
            List<Setting> before = settings.present(content.settings());
            for (String path : content.files().keySet()) {
                Files.createDirectories(base.resolve(path).getParent());
                PrivateFiles.write(base.resolve(path), Bundles.read(bundle, path));
                // A jar keeps no run bits, and a task's script needs its own.
                Files.setPosixFilePermissions(
                        base.resolve(path), PosixFilePermissions.fromString("rwxr-xr-x"));
            }
            settings.write(content.settings());
            laid.add(new Laid(bundle.getSymbolicName(), content, before));
            write(laid);
        }
    }

    /** A setting that has been changed since stays as it is. */
    private void takeAway(Laid pack) throws IOException {
        List<Setting> brought = pack.content().settings();
        List<Setting> present = settings.present(brought);
        settings.write(
                IntStream.range(0, brought.size())
                        .filter(i -> brought.get(i).equals(present.get(i)))
                        .mapToObj(pack.before()::get)
                        .toList());
        for (String path : pack.content().files().keySet()) {
            Files.deleteIfExists(base.resolve(path));
            // A mission may have made files of its own there, and those keep their folders.
            Path folder = Path.of(path).getParent();
            while (folder != null
                    && Files.isDirectory(base.resolve(folder), LinkOption.NOFOLLOW_LINKS)
                    && base.resolve(folder).toFile().delete()) {
                folder = folder.getParent();
            }
        }
    }

    private void write(List<Laid> laid) throws IOException {
        PrivateFiles.write(file, Json.bytes(new Inventory(Ledger.FORMAT, laid)));
    }

    private static boolean isPack(Bundle bundle) {
        return bundle.getHeaders("").get(HEADER) != null;
    }

    private static Content contentOf(Bundle bundle) throws IOException {
        Map<String, Digest> files = new TreeMap<>();
        for (String path : Bundles.filesOf(bundle, "missions/")) {
            Task.requireInnerPath(path);
            files.put(path, Digest.of(Bundles.read(bundle, path)));
        }
        List<Setting> lines = new ArrayList<>();
        for (String path :
                Bundles.filesOf(bundle, "etc/").stream().filter(Setting::areIn).sorted().toList()) {
            lines.addAll(Setting.read(path, bundle.getEntry(path).openStream()));
        }
        return new Content(files, lines);
    }

    record Inventory(int format, List<Laid> packs) {
        Inventory {
            Json.requireFormat(format, Ledger.FORMAT);
        }
    }

    /** {@code before} has what stood in the place of each of its settings. */
    record Laid(String name, Content content, List<Setting> before) {}

    record Content(Map<String, Digest> files, List<Setting> settings) {}
}
