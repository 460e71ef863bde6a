package org.orrery.node.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Device;
import org.orrery.api.model.Link;
import org.orrery.api.model.Names;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.NodeSettings;
import org.orrery.node.internal.machine.Kernel;
import org.orrery.node.internal.machine.OwnAddresses;
import org.orrery.node.internal.machine.Reserves;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Uptake;
import org.orrery.security.Hosts;

/** Works out what a node offers from its settings and its plug-ins. */
final class Offers {
    private static final Pattern DEVICE = Pattern.compile("([^=\\s]+)\\s*=\\s*(\\d{1,7})");

    private Offers() {}

    /**
     * The offer of a node.
     *
     * @param found what its adapter finds on the machine; without an adapter it offers no slot
     * @param condition what the node has to say of its own state
     * @throws IllegalArgumentException if a setting is not valid
     */
    static Offer of(
            String id,
            NodeSettings settings,
            Optional<Resources> found,
            Plugins plugins,
            Condition condition) {
        Set<String> labels = new HashSet<>(Platform.labels());
        labels.addAll(items(settings.labels()));
        Resources capacity =
                found.map(resources -> capacity(settings, resources)).orElse(Resources.NONE);
        List<Link> links = items(settings.links()).stream().map(link -> link(id, link)).toList();
        Map<String, List<String>> names = new HashMap<>();
        for (PluginSet<?> set : plugins.kinds()) {
            if (!set.names().isEmpty()) {
                names.put(set.kind(), set.names());
            }
        }
        Node node =
                new Node(
                                id,
                                settings.speed(),
                                capacity,
                                labels,
                                List.of(),
                                condition.draining() ? "it is draining" : condition.fault())
                        .with(condition.devices());
        return new Offer(
                node,
                condition.annexes(),
                condition.urls(),
                ProcessHandle.current().pid(),
                links,
                names,
                condition.draining(),
                condition.notices(),
                condition.uptake());
    }

    /** Where others reach a node with these settings, as things are now. */
    static List<String> urls(NodeSettings settings) {
        List<String> stated =
                items(settings.addresses()).stream()
                        .flatMap(host -> Hosts.parse(host).stream())
                        .toList();
        return (settings.findsAddresses() ? OwnAddresses.of(stated) : stated)
                .stream().map(host -> "https://" + host + ":" + settings.port()).toList();
    }

    /** What {@link #urls} has had to leave out. */
    static List<String> notices(NodeSettings settings) {
        return items(settings.addresses()).stream()
                .filter(host -> Hosts.parse(host).isEmpty())
                .map(
                        host ->
                                "its setting 'addresses' holds '"
                                        + host
                                        + "', which is no host name or address that others can reach")
                .toList();
    }

    private static Resources capacity(NodeSettings settings, Resources found) {
        return new Resources(
                settings.slots() == NodeSettings.AS_FOUND ? found.slots() : settings.slots(),
                settings.memoryBytes() == NodeSettings.AS_FOUND
                        ? Math.min(
                                found.memoryBytes(), new Reserves(Kernel.LOCAL).memoryLimitBytes())
                        : settings.memoryBytes(),
                devices(settings, found));
    }

    private static Map<String, Integer> devices(NodeSettings settings, Resources found) {
        Map<String, Integer> counts = new HashMap<>(found.devices());
        for (String text : items(settings.devices())) {
            Matcher device = DEVICE.matcher(text);
            if (!device.matches() || !Names.isValid(device.group(1))) {
                throw new IllegalArgumentException("the device '" + text + "' is not KIND=COUNT");
            }
            counts.put(device.group(1), Integer.parseInt(device.group(2)));
        }
        return counts;
    }

    private static Link link(String id, String text) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2) {
            throw new IllegalArgumentException(
                    "the link '" + text + "' is not NODE=BYTES_PER_SECOND");
        }
        return new Link(id, parts[0].strip(), Double.parseDouble(parts[1]));
    }

    static List<String> items(String commaSeparated) {
        return Stream.of(commaSeparated.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /**
     * A node's own state.
     *
     * @param fault why it cannot take work, if it cannot
     */
    record Condition(
            List<String> urls,
            boolean draining,
            @Nullable String fault,
            List<Device> devices,
            List<Node> annexes,
            List<String> notices,
            @Nullable Uptake uptake) {
        /** Before any plug-in has been asked. */
        static Condition atStart(NodeSettings settings) {
            return new Condition(
                    Offers.urls(settings), false, null, List.of(), List.of(), List.of(), null);
        }
    }
}
