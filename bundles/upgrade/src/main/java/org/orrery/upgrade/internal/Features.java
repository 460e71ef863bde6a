package org.orrery.upgrade.internal;

import java.io.IOException;
import java.net.URI;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.features.BundleInfo;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeaturesService;
import org.orrery.formats.files.Suggestions;
import org.osgi.framework.Version;
import org.slf4j.LoggerFactory;

/** Karaf's features, as patches name them. Its failures become messages for users. */
final class Features {
    /** Karaf's cause of a failed resolution can fill pages. Its end is what is missing. */
    private static final Pattern MISSING =
            Pattern.compile(
                    "(?s).*(Unable to resolve [^:]+: missing requirement).*?filter:=\"(.*?)\"(?:[];]|$).*");

    private final FeaturesService service;

    Features(FeaturesService service) {
        this.service = service;
    }

    /** The addresses of the repositories that were added, and not merely referred to. */
    Set<String> repositories() throws IOException {
        return ask(
                () ->
                        Stream.of(service.listRequiredRepositories())
                                .map(known -> known.getURI().toString())
                                .collect(Collectors.toSet()));
    }

    Set<String> requirements() {
        return Set.copyOf(
                service.listRequirements().getOrDefault(FeaturesService.ROOT_REGION, Set.of()));
    }

    /** The features in the repository at an address. */
    List<Feature> in(URI repository) throws IOException {
        return ask(() -> List.of(service.createRepository(repository).getFeatures()));
    }

    /** The addresses of the bundles of all known features, installed or not. */
    List<String> bundles() throws IOException {
        return ask(
                () ->
                        Stream.of(service.listFeatures())
                                .flatMap(feature -> feature.getBundles().stream())
                                .map(BundleInfo::getLocation)
                                .distinct()
                                .toList());
    }

    /** The latest known version of a feature. */
    Feature named(String name) throws IOException {
        List<Feature> known = ask(() -> List.of(service.listFeatures()));
        return known.stream()
                .filter(feature -> feature.getName().equals(name))
                .max(Comparator.comparing(feature -> Version.parseVersion(feature.getVersion())))
                .orElseThrow(
                        () ->
                                new IOException(
                                        "it knows no feature '"
                                                + name
                                                + "'"
                                                + Suggestions.hint(
                                                        name,
                                                        known.stream()
                                                                .map(Feature::getName)
                                                                .toList())));
    }

    boolean isRequired(Feature feature) {
        return requirementsFor(feature).findAny().isPresent();
    }

    /** What puts a feature in the place of any other version of it. */
    Map<String, Boolean> requiring(Feature feature) {
        Map<String, Boolean> changes = new TreeMap<>();
        requirementsFor(feature).forEach(former -> changes.put(former, false));
        changes.put(
                "feature:%s/[%2$s,%2$s]".formatted(feature.getName(), feature.getVersion()), true);
        return changes;
    }

    void apply(Patch patch) throws IOException {
        if (patch.repositories().isEmpty() && patch.features().isEmpty()) {
            return;
        }
        Set<URI> wanted =
                changed(repositories(), patch.repositories()).stream()
                        .map(URI::create)
                        .collect(Collectors.toSet());
        Set<URI> kept =
                repositories().stream()
                        .map(URI::create)
                        .filter(wanted::contains)
                        .collect(Collectors.toSet());
        Set<String> required = changed(requirements(), patch.features());
        Map<String, Set<String>> regions = new HashMap<>(service.listRequirements());
        regions.put(FeaturesService.ROOT_REGION, required);
        ask(
                () -> {
                    // A file may have changed under its address.
                    service.refreshRepositories(kept);
                    service.updateReposAndRequirements(
                            wanted, regions, EnumSet.noneOf(FeaturesService.Option.class));
                    return true;
                });
        // That is Karaf's one way to add and remove features at once, but it neither waits nor says
        // how it went. Dry runs queue up behind it. The first still starts from the old state.
        try {
            rehearse(required);
        } catch (IOException outOfDate) {
            LoggerFactory.getLogger(Features.class).debug("A dry run has failed", outOfDate);
        }
        rehearse(required);
        if (!requirements().equals(required)) {
            throw new IOException(
                    "Karaf has not changed its features; the node's node.out, or systemd's journal, says why");
        }
    }

    /** Throws why these requirements cannot be met, in place of those for other versions. */
    private void rehearse(Set<String> required) throws IOException {
        Set<String> present = requirements();
        Set<String> lacking =
                required.stream()
                        .filter(each -> !present.contains(each))
                        .map(each -> each.replaceFirst("^feature:", ""))
                        .collect(Collectors.toSet());
        ask(
                () -> {
                    service.installFeatures(
                            lacking,
                            EnumSet.of(
                                    FeaturesService.Option.Upgrade,
                                    FeaturesService.Option.Simulate));
                    return true;
                });
    }

    private Stream<String> requirementsFor(Feature feature) {
        return requirements().stream()
                .filter(
                        requirement ->
                                (requirement + "/")
                                        .startsWith("feature:" + feature.getName() + "/"));
    }

    private static Set<String> changed(Set<String> present, Map<String, Boolean> changes) {
        return Stream.concat(present.stream(), changes.keySet().stream())
                .filter(each -> changes.getOrDefault(each, true))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static <T> T ask(Callable<T> question) throws IOException {
        try {
            return question.call();
        } catch (Exception e) {
            throw new IOException(
                    MISSING.matcher(String.valueOf(e.getMessage()))
                            .replaceFirst("$1 $2")
                            .replaceAll("\\s+", " "),
                    e);
        }
    }
}
