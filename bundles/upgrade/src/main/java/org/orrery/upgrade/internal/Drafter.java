package org.orrery.upgrade.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.regex.Pattern;
import org.apache.karaf.features.Feature;
import org.orrery.api.model.Digest;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** Works out what a bundle, a KAR or a jar of settings would change on this node. */
final class Drafter {
    /** The header in which a bundle names the features that are to come with it. */
    private static final String FEATURES = "Orrery-Features";

    private static final String REPOSITORY = "repository/";
    private static final Pattern SYMBOLIC_NAME = Pattern.compile("[\\w-]+(\\.[\\w-]+)*");
    private static final Pattern FEATURE_LIST = Pattern.compile("<(\\w+:)?features[\\s>]");

    private final BundleContext framework;
    private final Features features;
    private final SettingFiles settings;
    private final Shelf shelf;

    Drafter(BundleContext framework, Features features, SettingFiles settings, Shelf shelf) {
        this.framework = framework;
        this.features = features;
        this.settings = settings;
        this.shelf = shelf;
    }

    Patch ofFeature(String name) throws IOException {
        return new Patch(
                Map.of(), List.of(), Map.of(), Map.of(), features.requiring(features.named(name)));
    }

    /** For a file on the shelf whose signature has been checked. */
    Patch ofFile(Digest file) throws IOException {
        try (JarFile jar = new JarFile(shelf.path(file).toFile(), false)) {
            Attributes headers = jar.getManifest().getMainAttributes();
            List<JarEntry> entries = jar.stream().filter(entry -> !entry.isDirectory()).toList();
            Optional<String> name = nameIn(headers);
            if (name.isEmpty()
                    && entries.stream().anyMatch(entry -> entry.getName().startsWith(REPOSITORY))) {
                return ofKar(
                        jar, entries, !"false".equals(headers.getValue("Karaf-Feature-Start")));
            }
            if (name.isEmpty()) {
                List<Setting> found = settingsIn(jar, entries);
                if (found.isEmpty()) {
                    throw new IOException(
                            "it is no bundle, since it has no Bundle-SymbolicName, nor a KAR, and it holds no settings in a .cfg file");
                }
                return Patch.NONE.with(found);
            }
            Patch patch = ofBundle(name.get(), file);
            for (String feature : Objects.toString(headers.getValue(FEATURES), "").split(",", -1)) {
                patch = feature.isBlank() ? patch : patch.then(ofFeature(feature.strip()));
            }
            return patch;
        }
    }

    /**
     * A feature's bundle is replaced at its own address, so that the feature has the new one
     * whenever it is installed.
     */
    private Patch ofBundle(String name, Digest file) throws IOException {
        if (!SYMBOLIC_NAME.matcher(name).matches()) {
            throw new IOException("'" + name + "' cannot be a Bundle-SymbolicName");
        }
        String location = locate(name).orElse(null);
        Artifact place =
                location == null
                        ? new Artifact("upgrade", name, "0", "jar", "")
                        : Artifact.at(location)
                                .orElseThrow(
                                        () ->
                                                new IOException(
                                                        name
                                                                + " was installed by hand, from "
                                                                + location
                                                                + "; remove it with bundle:uninstall first"));
        return new Patch(
                Map.of(place.path(), file),
                List.of(),
                location == null ? Map.of(place.address(), true) : Map.of(),
                Map.of(),
                Map.of());
    }

    private Optional<String> locate(String name) throws IOException {
        for (Bundle bundle : framework.getBundles()) {
            if (name.equals(bundle.getSymbolicName())) {
                return Optional.of(bundle.getLocation());
            }
        }
        return features.bundles().stream()
                .filter(location -> nameAt(location).equals(Optional.of(name)))
                .findFirst();
    }

    private static Optional<String> nameAt(String location) {
        try (JarInputStream jar =
                new JarInputStream(URI.create(location).toURL().openStream(), false)) {
            return Optional.ofNullable(jar.getManifest())
                    .flatMap(manifest -> nameIn(manifest.getMainAttributes()));
        } catch (IOException | IllegalArgumentException notInThisDistribution) {
            return Optional.empty();
        }
    }

    private static Optional<String> nameIn(Attributes headers) {
        return Optional.ofNullable(headers.getValue(Constants.BUNDLE_SYMBOLICNAME))
                .map(name -> name.split(";", 2)[0].strip());
    }

    private Patch ofKar(JarFile jar, List<JarEntry> entries, boolean starts) throws IOException {
        Map<String, Digest> files = new TreeMap<>();
        Patch patch =
                Patch.NONE.with(
                        settingsIn(
                                jar,
                                entries.stream()
                                        .filter(entry -> !entry.getName().startsWith(REPOSITORY))
                                        .toList()));
        for (JarEntry entry : entries) {
            String path = entry.getName().replaceFirst("^" + REPOSITORY, "");
            Artifact artifact =
                    Artifact.in(path)
                            .filter(any -> entry.getName().startsWith(REPOSITORY))
                            .orElse(null);
            if (artifact != null) {
                Digest digest = shelf.put(jar.getInputStream(entry));
                files.put(artifact.path(), digest);
                if (artifact.type().equals("xml")
                        && FEATURE_LIST
                                .matcher(Files.readString(shelf.path(digest), ISO_8859_1))
                                .find()) {
                    patch = patch.then(ofRepository(artifact, shelf.path(digest), starts));
                }
            } else if (path.startsWith("resources/") && !Setting.areIn(path)) {
                throw new IOException("a KAR's resources must be .cfg files, and it has " + path);
            }
        }
        if (patch.repositories().isEmpty()) {
            throw new IOException("it is a KAR, but lists no features");
        }
        return patch.then(new Patch(files, List.of(), Map.of(), Map.of(), Map.of()));
    }

    /**
     * It takes the place of its other versions. Of their features, only those that are installed
     * are replaced.
     */
    private Patch ofRepository(Artifact list, Path file, boolean starts) throws IOException {
        Map<String, Boolean> repositories = new TreeMap<>();
        Set<String> former = new HashSet<>();
        for (String address : features.repositories()) {
            if (Artifact.at(address).filter(list::isVersionOf).isPresent()) {
                repositories.put(address, false);
                features.in(URI.create(address)).forEach(feature -> former.add(feature.getName()));
            }
        }
        repositories.put(list.address(), true);
        Map<String, Boolean> requirements = new TreeMap<>();
        for (Feature feature : features.in(file.toUri())) {
            boolean isAutomatic =
                    starts
                            && (feature.getInstall() == null
                                    || feature.getInstall().equals(Feature.DEFAULT_INSTALL_MODE));
            if (features.isRequired(feature)
                    || (isAutomatic && !former.contains(feature.getName()))) {
                requirements.putAll(features.requiring(feature));
            }
        }
        return new Patch(Map.of(), List.of(), Map.of(), repositories, requirements);
    }

    private List<Setting> settingsIn(JarFile jar, List<JarEntry> entries) throws IOException {
        Map<String, String> sources = new HashMap<>();
        List<Setting> found = new ArrayList<>();
        for (JarEntry entry :
                entries.stream().filter(each -> Setting.areIn(each.getName())).toList()) {
            for (Setting setting : Setting.read(entry.getName(), jar.getInputStream(entry))) {
                if (!sources.computeIfAbsent(setting.pid(), first -> entry.getName())
                        .equals(entry.getName())) {
                    throw new IOException(
                            sources.get(setting.pid())
                                    + " and "
                                    + entry.getName()
                                    + " are for the same settings");
                }
                if (setting.isOrrerys() && !settings.exists(setting.pid())) {
                    throw new IOException(
                            "it holds "
                                    + entry.getName()
                                    + ", and a node has no file of that name");
                }
                found.add(setting);
            }
        }
        return found;
    }
}
