package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The installed plug-ins of one kind. */
final class PluginSet<T> {
    private final String kind;
    private final Map<Object, Plugin<T>> byRegistration = new ConcurrentHashMap<>();
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();

    PluginSet(String kind) {
        this.kind = kind;
    }

    String kind() {
        return kind;
    }

    void add(Object registration, Plugin<T> plugin) {
        byRegistration.put(registration, plugin);
        watchers.forEach(Runnable::run);
    }

    void remove(Object registration) {
        Plugin<T> plugin = byRegistration.remove(registration);
        if (plugin != null) {
            plugin.close();
            watchers.forEach(Runnable::run);
        }
    }

    /** By falling ranking, and then by name. */
    List<Plugin<T>> all() {
        return byRegistration.values().stream()
                .sorted(
                        Comparator.<Plugin<T>>comparingInt(Plugin::ranking)
                                .reversed()
                                .thenComparing(Plugin::name))
                .toList();
    }

    /** The same, with those that are set aside as a last resort. */
    List<Plugin<T>> inTurn() {
        Map<Boolean, List<Plugin<T>>> isAside =
                all().stream().collect(Collectors.partitioningBy(Plugin::isSetAside));
        return Stream.of(false, true)
                .flatMap(key -> requireNonNull(isAside.get(key)).stream())
                .toList();
    }

    /** What an operator should know of those that have failed. */
    List<String> notices() {
        return all().stream()
                .flatMap(plugin -> plugin.notice().stream())
                .map(notice -> "the " + kind + " " + notice)
                .toList();
    }

    List<String> names() {
        return all().stream().map(Plugin::name).distinct().toList();
    }

    Optional<Plugin<T>> find(String name) {
        return all().stream().filter(plugin -> plugin.name().equals(name)).findFirst();
    }

    Plugin<T> named(String name) throws PluginFault {
        return find(name)
                .orElseThrow(
                        () -> new PluginFault("the " + kind + " " + name + " is not installed"));
    }

    /** Has {@code watcher}, which must not block, run after each change. */
    void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }
}
