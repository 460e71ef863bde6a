package org.orrery.node.internal.attempt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.model.Node;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;

/** What the installed annex adapters offer. Not thread-safe. */
public final class Annexes {
    private static final String CLEARING = "it is ending what the node left there when it stopped";

    private final String host;
    private final PluginSet<AnnexAdapter> adapters;
    private final Function<Plugin<AnnexAdapter>, CompletableFuture<Optional<String>>> clear;
    private final Map<String, CompletableFuture<Optional<String>>> clearances = new HashMap<>();
    private final Map<String, String> setbacks = new HashMap<>();
    private List<String> notices = List.of();

    /** {@code clear} ends an adapter's leftovers of earlier boots, or says why it could not. */
    public Annexes(
            String host,
            PluginSet<AnnexAdapter> adapters,
            Function<Plugin<AnnexAdapter>, CompletableFuture<Optional<String>>> clear) {
        this.host = host;
        this.adapters = adapters;
        this.clear = clear;
    }

    /** Asks each adapter that is not set aside. */
    public List<Node> look() {
        List<Node> annexes = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (String name : adapters.names()) {
            Plugin<AnnexAdapter> adapter = adapters.find(name).orElse(null);
            if (adapter == null || adapter.isSetAside()) {
                continue;
            }
            try {
                Node annex =
                        adapter.call(
                                Plugin.PROMPTLY, service -> service.annex().asNode(name, host));
                annexes.add(whyUncleared(adapter).map(annex::closed).orElse(annex));
            } catch (IOException e) {
                faults.add("its annex " + name + " is not offered: " + e.getMessage());
            }
        }
        notices = faults;
        return annexes;
    }

    /** What an operator should know of the last look. */
    public List<String> notices() {
        return notices;
    }

    /** Nothing may start there until then, or it would be taken for a leftover. */
    private Optional<String> whyUncleared(Plugin<AnnexAdapter> adapter) {
        String name = adapter.name();
        CompletableFuture<Optional<String>> clearance =
                clearances.computeIfAbsent(name, first -> clear.apply(adapter));
        if (clearance.isDone()) {
            Optional<String> setback = clearance.join();
            if (setback.isEmpty()) {
                return setback;
            }
            setbacks.put(name, CLEARING + ": " + setback.get());
            clearances.remove(name);
        }
        return Optional.of(setbacks.getOrDefault(name, CLEARING));
    }
}
