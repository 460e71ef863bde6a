package org.orrery.estimator.olsr.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which routers of a graph have which addresses, and serve which networks. */
final class Directory {
    private final Map<String, String> routersById = new HashMap<>();
    private final Map<String, Set<String>> routersByAddress = new HashMap<>();
    private final Map<Prefix, Set<String>> routersByNetwork = new HashMap<>();

    void addRouter(String router) {
        routersById.put(spelling(router), router);
    }

    void addAddress(String router, String address) {
        routersByAddress.computeIfAbsent(spelling(address), any -> new TreeSet<>()).add(router);
    }

    void addNetwork(String router, Prefix network) {
        // A gateway's default route holds every address, mistyped ones too.
        if (network.length() > 0) {
            routersByNetwork.computeIfAbsent(network, any -> new TreeSet<>()).add(router);
        }
    }

    /** The router with this id, or else all that claim it as an address. */
    Set<String> routersNamed(String name) {
        String spelt = spelling(name);
        String router = routersById.get(spelt);
        return router != null ? Set.of(router) : routersByAddress.getOrDefault(spelt, Set.of());
    }

    /** As {@link #routersNamed}, or else those of the narrowest network that holds the address. */
    Set<String> routersServing(String address) {
        Set<String> named = routersNamed(address);
        Optional<Prefix> host = Prefix.parse(address);
        if (!named.isEmpty() || host.isEmpty()) {
            return named;
        }
        TreeMap<Integer, Set<String>> byLength = new TreeMap<>();
        routersByNetwork.forEach(
                (network, routers) -> {
                    if (network.holds(host.get())) {
                        byLength.put(network.length(), routers);
                    }
                });
        return byLength.isEmpty() ? Set.of() : byLength.lastEntry().getValue();
    }

    /** One IPv6 address can be written in many ways. */
    private static String spelling(String name) {
        return Prefix.parse(name).map(Prefix::toString).orElse(name);
    }
}
