package org.orrery.upgrade.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Task;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.orrery.security.Credentials;
import org.orrery.security.Signatures;
import org.osgi.framework.BundleContext;

/** The node's real container. */
final class Karaf implements Container {
    private final Path repository;
    private final Path credentials;
    private final Shelf shelf;
    private final Parts parts;
    private final Drafter drafter;
    private final Bundles bundles;

    Karaf(Path base, Path credentials, Shelf shelf, Parts parts) {
        this.repository = base.resolve("system");
        this.credentials = credentials;
        this.shelf = shelf;
        this.parts = parts;
        drafter = new Drafter(parts.framework(), parts.features(), parts.settings(), shelf);
        bundles = new Bundles(parts.framework());
    }

    @Override
    public Patch draft(Upgrade upgrade, @Nullable Path file) throws IOException {
        if (file == null) {
            return drafter.ofFeature(upgrade.name());
        }
        // They are read afresh, for the latest revocations.
        Signatures.verify(file, Credentials.read(credentials));
        Patch patch = drafter.ofFile(requireNonNull(upgrade.file()).digest());
        try {
            patch.files().keySet().forEach(Task::requireInnerPath);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        return patch;
    }

    @Override
    public Patch wayBack(Patch patch) throws IOException {
        Map<String, Digest> files = new TreeMap<>();
        for (String path : patch.files().keySet()) {
            Path file = repository.resolve(path);
            files.put(
                    path, Files.exists(file) ? shelf.put(Files.newInputStream(file)) : Digest.NONE);
        }
        return new Patch(
                files,
                parts.settings().present(patch.settings()),
                present(patch.bundles(), bundles::isInstalled),
                present(patch.repositories(), parts.features().repositories()::contains),
                present(patch.features(), parts.features().requirements()::contains));
    }

    @Override
    public void apply(Patch patch) throws IOException, InterruptedException {
        for (Map.Entry<String, Digest> file : patch.files().entrySet()) {
            Path place = repository.resolve(file.getKey());
            // The saved state may have this very file under a second name, so it is never written
            // to.
            Files.deleteIfExists(place);
            if (!file.getValue().equals(Digest.NONE)) {
                Files.createDirectories(place.getParent());
                Files.copy(shelf.path(file.getValue()), place);
            }
        }
        parts.settings().write(patch.settings());
        bundles.uninstall(patch);
        parts.features().apply(patch);
        bundles.installAndUpdate(patch);
        parts.packs().reconcile();
        bundles.refresh();
    }

    @Override
    public Set<String> revisions() {
        return parts.examiner().revisions();
    }

    @Override
    public List<Finding> examine(Set<String> known) throws IOException {
        return parts.examiner().examine(known);
    }

    private static Map<String, Boolean> present(
            Map<String, Boolean> changes, Predicate<String> isPresent) {
        return changes.keySet().stream().collect(Collectors.toMap(name -> name, isPresent::test));
    }

    /** What it is reached through. */
    record Parts(
            BundleContext framework,
            Features features,
            SettingFiles settings,
            Packs packs,
            Examiner examiner) {}
}
