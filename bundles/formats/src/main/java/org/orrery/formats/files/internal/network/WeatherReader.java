package org.orrery.formats.files.internal.network;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Weather;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Limit;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Value;

/** Reads the {@code faults} and {@code messages} of a network file. */
final class WeatherReader {
    private static final Keys MESSAGES = new Keys("'messages'", List.of("loss", "delay"));
    private static final Keys FAULT =
            new Keys("a fault", List.of("at", "for", "crash", "freeze", "cut", "mute", "from"));

    private final Set<String> nodes;
    private final Heap heap;

    WeatherReader(List<String> nodes, Heap heap) {
        this.nodes = new LinkedHashSet<>(nodes);
        this.heap = heap;
    }

    Weather read(Fields network, List<Weather.LoadTrace> loads) throws BadInput {
        List<Weather.Fault> faults = new ArrayList<>();
        for (Field fault : Limit.FAULTS.few(network.list("faults"), "the network")) {
            // A fault that names one side lists all other nodes as the other.
            heap.claim((long) nodes.size() * Integer.BYTES, fault.place());
            faults.add(fault(fault));
        }
        Field written = network.optional("messages");
        if (written == null) {
            return new Weather(0, 0, faults, loads);
        }
        Fields messages = MESSAGES.read(written);
        return new Weather(
                messages.read("loss", Numbers::chance, 0.0),
                messages.read("delay", Numbers::seconds, 0.0),
                faults,
                loads);
    }

    private Weather.Fault fault(Field written) throws BadInput {
        Fields fault = FAULT.read(written);
        List<Weather.Kind> kinds =
                Stream.of(Weather.Kind.values())
                        .filter(kind -> fault.optionalText(key(kind)) != null)
                        .toList();
        if (kinds.size() != 1) {
            throw written.refusal(
                    "a fault needs exactly one of 'crash', 'freeze', 'cut' and 'mute'");
        }
        Weather.Kind kind = kinds.get(0);
        List<String> struck = nodes(fault.required(key(kind)));
        Field duration = fault.optional("for");
        return new Weather.Fault(
                kind,
                Numbers.seconds(fault.required("at")),
                duration == null ? null : Numbers.limitSeconds(duration),
                struck,
                otherSide(kind, Set.copyOf(struck), fault.optionalText("from")));
    }

    private List<String> otherSide(Weather.Kind kind, Set<String> struck, @Nullable Field from)
            throws BadInput {
        boolean hasSides = kind == Weather.Kind.CUT || kind == Weather.Kind.MUTE;
        if (from == null) {
            return nodes.stream().filter(node -> hasSides && !struck.contains(node)).toList();
        }
        if (!hasSides) {
            throw from.refusal("'from' goes only with 'cut' or 'mute'; a fault's time is 'at'");
        }
        List<String> others = nodes(from);
        Optional<String> onBoth = others.stream().filter(struck::contains).findFirst();
        if (onBoth.isPresent()) {
            throw from.refusal(quote(onBoth.get()) + " is on both sides");
        }
        return others;
    }

    /** One node, or a list of some. */
    private List<String> nodes(Field field) throws BadInput {
        List<String> ids = new ArrayList<>();
        for (Field node : field.value() instanceof Value.Scalar ? List.of(field) : field.list()) {
            ids.add(node.knownNode(nodes));
        }
        if (ids.isEmpty()) {
            throw field.refusal(field.label() + " is empty");
        }
        return ids.stream().distinct().toList();
    }

    private static String key(Weather.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
