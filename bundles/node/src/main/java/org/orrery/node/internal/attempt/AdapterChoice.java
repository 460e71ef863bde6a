package org.orrery.node.internal.attempt;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.orrery.api.adapter.Adapter;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;

/**
 * Which adapter runs new attempts: the one that the settings name, or while that is set aside, the
 * last one that worked. Not thread-safe.
 */
public final class AdapterChoice {
    private final PluginSet<Adapter> adapters;

    /** The last two that have worked, the later first. */
    private List<String> proven = List.of();

    public AdapterChoice(PluginSet<Adapter> adapters) {
        this.adapters = adapters;
    }

    /**
     * One that is set aside is returned if none can stand in, since it may have attempts to stop.
     */
    public Optional<Plugin<Adapter>> pick(String wanted) {
        Optional<Plugin<Adapter>> named = adapters.find(wanted);
        if (named.filter(Plugin::isSetAside).isEmpty()) {
            return named;
        }
        return proven.stream()
                .flatMap(name -> adapters.find(name).stream())
                .filter(other -> !other.isSetAside())
                .findFirst()
                .or(() -> named);
    }

    public void hasWorked(Plugin<Adapter> adapter) {
        proven =
                Stream.concat(Stream.of(adapter.name()), proven.stream())
                        .distinct()
                        .limit(2)
                        .toList();
    }
}
