package org.orrery.formats.files.internal.network;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Node;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Series;
import org.orrery.formats.files.Weather;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.InnerPaths;
import org.orrery.formats.files.internal.TraceReader;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Quoting;
import org.orrery.formats.files.internal.syntax.Value;

/** Reads the {@code loads} of a network file. */
final class LoadReader {
    private static final Keys LOAD =
            new Keys("a load", List.of("node", "every", "threads", "trace", "series"));

    /** A boxed number, in a list and in its copy. */
    private static final int BYTES_PER_SAMPLE = 32;

    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<Path, List<Series>> traces = new HashMap<>();
    private final Document document;

    /** A reader for a file that has these nodes. */
    LoadReader(List<Node> nodes, Document document) {
        nodes.forEach(node -> this.nodes.put(node.id(), node));
        this.document = document;
    }

    List<Weather.LoadTrace> read(Fields network) throws BadInput {
        Map<String, Place> places = new HashMap<>();
        List<Weather.LoadTrace> loads = new ArrayList<>();
        for (Field written : network.list("loads")) {
            Fields load = LOAD.read(written);
            String node = load.required("node").knownNode(nodes.keySet());
            Place first = places.putIfAbsent(node, written.place());
            if (first != null) {
                throw written.place().duplicate("load of " + Quoting.quote(node), first);
            }
            Field trace = load.optionalText("trace");
            if ((trace == null) == (load.optional("threads") == null)) {
                throw written.refusal("a load needs exactly one of 'threads' and 'trace'");
            }
            loads.add(
                    trace == null
                            ? listed(node, load)
                            : traced(requireNonNull(nodes.get(node)), load, trace));
        }
        return loads;
    }

    private static Weather.LoadTrace listed(String node, Fields load) throws BadInput {
        Field series = load.optional("series");
        if (series != null) {
            throw series.refusal("'series' goes only with 'trace'");
        }
        Field written = load.required("threads");
        List<Double> threads = new ArrayList<>();
        for (Field value :
                written.value() instanceof Value.Scalar
                        ? List.of(written)
                        : load.nonEmptyList("threads")) {
            threads.add(Numbers.threads(value, 0));
        }
        return new Weather.LoadTrace(
                node,
                threads.size() == 1 ? 1 : Numbers.limitSeconds(load.required("every")),
                threads);
    }

    /** A trace's utilisation is that of a core for each of the node's slots. */
    private Weather.LoadTrace traced(Node node, Fields load, Field trace) throws BadInput {
        List<Series> all = seriesOf(trace);
        int number = load.read("series", field -> Numbers.count(field, 1), 1);
        if (number > all.size()) {
            throw load.required("series")
                    .mustBe("at most " + all.size() + ", the number of series in the trace");
        }
        Series series = all.get(number - 1);
        document.heap().claim((long) series.utilisation().length * BYTES_PER_SAMPLE, trace.place());
        return new Weather.LoadTrace(
                node.id(),
                load.read("every", Numbers::limitSeconds, series.periodSeconds()),
                Arrays.stream(series.utilisation())
                        .mapToObj(share -> share * node.capacity().slots())
                        .toList());
    }

    /** Many nodes may name one trace, which is read once. */
    private List<Series> seriesOf(Field trace) throws BadInput {
        Path file = document.folder().resolve(InnerPaths.anyPath(trace));
        List<Series> all = traces.get(file);
        if (all == null) {
            try {
                all = TraceReader.read(file, document.heap());
            } catch (BadInput e) {
                throw trace.refusal(String.valueOf(e.getMessage()));
            }
            traces.put(file, all);
        }
        return all;
    }
}
