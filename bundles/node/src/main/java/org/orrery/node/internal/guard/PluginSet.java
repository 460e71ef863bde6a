package org.orrery.node.internal.guard;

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
public final class PluginSet<T> {
    private final String kind;
    private final Map<Object, Plugin<T>> byRegistration = new ConcurrentHashMap<>();
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();

    public PluginSet(String kind) {
        this.kind = kind;
    }

    public String kind() {
        return kind;
    }

    public void add(Object registration, Plugin<T> plugin) {
        byRegistration.put(registration, plugin);
        watchers.forEach(Runnable::run);
    }

    public void remove(Object registration) {
        Plugin<T> plugin = byRegistration.remove(registration);
        if (plugin != null) {
            plugin.close();
            watchers.forEach(Runnable::run);
        }
    }

    /** By falling ranking, and then by name. */
    public List<Plugin<T>> all() {
        return byRegistration.values().stream()
                .sorted(
                        Comparator.<Plugin<T>>comparingInt(Plugin::ranking)
                                .reversed()
                                .thenComparing(Plugin::name))
                .toList();
    }

    /** The same, with those that are set aside as a last resort. */
    public List<Plugin<T>> inTurn() {
        Map<Boolean, List<Plugin<T>>> isAside =
                all().stream().collect(Collectors.partitioningBy(Plugin::isSetAside));
        return Stream.of(false, true)
                .flatMap(key -> requireNonNull(isAside.get(key)).stream())
                .toList();
    }

    /** What an operator should know of those that have failed. */
    public List<String> notices() {
        return all().stream()
                .flatMap(plugin -> plugin.notice().stream())
                .map(notice -> "the " + kind + " " + notice)
                .toList();
    }

    public List<String> names() {
        return all().stream().map(Plugin::name).distinct().toList();
    }

    public Optional<Plugin<T>> find(String name) {
        return all().stream().filter(plugin -> plugin.name().equals(name)).findFirst();
    }

    public Plugin<T> named(String name) throws PluginFault {
        return find(name)
                .orElseThrow(
                        () -> new PluginFault("the " + kind + " " + name + " is not installed"));
    }

    /** Has {@code watcher}, which must not block, run after each change. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }
}
