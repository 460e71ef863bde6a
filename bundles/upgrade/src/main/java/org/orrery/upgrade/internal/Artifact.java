package org.orrery.upgrade.internal;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file's place in a Maven repository, which is how Karaf names bundles and lists of features.
 *
 * @param classifier empty for none
 */
record Artifact(String group, String name, String version, String type, String classifier) {
    private static final Pattern ADDRESS =
            Pattern.compile("mvn:([^/!]+)/([^/]+)/([^/]+)(?:/([^/]*)(?:/([^/]+))?)?");
    private static final Pattern PATH =
            Pattern.compile("(.+)/([^/]+)/([^/]+)/\\2-\\3(?:-([^./]+))?\\.([^/]+)");

    /** That of an {@code mvn:} address. */
    static Optional<Artifact> at(String address) {
        return Optional.of(ADDRESS.matcher(address))
                .filter(Matcher::matches)
                .map(
                        found ->
                                new Artifact(
                                        found.group(1),
                                        found.group(2),
                                        found.group(3),
                                        Objects.toString(found.group(4), "").isEmpty()
                                                ? "jar"
                                                : found.group(4),
                                        Objects.toString(found.group(5), "")));
    }

    /** That of a path in a repository. */
    static Optional<Artifact> in(String path) {
        return Optional.of(PATH.matcher(path))
                .filter(Matcher::matches)
                .map(
                        found ->
                                new Artifact(
                                        found.group(1).replace('/', '.'),
                                        found.group(2),
                                        found.group(3),
                                        found.group(5),
                                        Objects.toString(found.group(4), "")));
    }

    String address() {
        return "mvn:"
                + String.join("/", group, name, version, type)
                + (classifier.isEmpty() ? "" : "/" + classifier);
    }

    String path() {
        return String.join("/", group.replace('.', '/'), name, version, name)
                + "-"
                + version
                + (classifier.isEmpty() ? "" : "-" + classifier)
                + "."
                + type;
    }

    boolean isVersionOf(Artifact other) {
        return equals(new Artifact(other.group, other.name, version, other.type, other.classifier));
    }
}
