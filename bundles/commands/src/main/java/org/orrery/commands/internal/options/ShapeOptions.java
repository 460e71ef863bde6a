package org.orrery.commands.internal.options;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.local.Forecasters;
import org.orrery.commands.internal.local.Shape;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import picocli.CommandLine.Option;

/** The options that say what local nodes there are. */
public final class ShapeOptions {
    private static final int DEFAULT_NODES = 3;

    /** Each is a JVM, so a slip of the finger could bring the machine down. */
    private static final int MAX_NODES = 64;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "How many nodes, n1 to nN. Default: 3.")
    private @Nullable Integer nodes;

    @Option(names = "--slots", paramLabel = "K", description = "Slots on each node. Default: 1.")
    private @Nullable Integer slots;

    @Option(
            names = "--network",
            paramLabel = "FILE",
            description = "Take the nodes from a network file.")
    private @Nullable Path network;

    @Option(
            names = "--forecaster",
            paramLabel = "NAME",
            description =
                    "What the nodes forecast their load with: linear, or the optional bilstm. Default: linear.")
    private @Nullable String forecaster;

    public @Nullable Path network() {
        return network;
    }

    public boolean isGiven() {
        return nodes != null || slots != null || network != null || forecaster != null;
    }

    /** The nodes that these options ask for, where {@code before} are those there have been. */
    public List<Shape> shapes(List<Shape> before, Invocation orrery) throws BadInput, Failure {
        if (nodes != null && network != null) {
            throw Failure.badInput("give --nodes or --network, not both");
        }
        if (slots != null && slots < 1) {
            throw Failure.badInput("--slots must be 1 or more, not " + slots);
        }
        List<Shape> shapes;
        if (network != null) {
            shapes = Shape.of(Networks.read(network, orrery).network());
            requireCount(shapes.size(), "the number of nodes in " + network);
        } else if (nodes == null && !before.isEmpty()) {
            shapes = before;
        } else {
            shapes =
                    numbered(
                            requireCount(nodes == null ? DEFAULT_NODES : nodes, "--nodes"), before);
        }
        String optional = optionalForecaster(before);
        return shapes.stream()
                .map(shape -> slots == null ? shape : shape.withSlots(slots))
                .map(shape -> shape.withForecaster(optional))
                .toList();
    }

    /** A cluster keeps its forecaster until another is named. */
    private @Nullable String optionalForecaster(List<Shape> before) throws Failure {
        if (forecaster == null) {
            return before.isEmpty() ? null : before.get(0).forecaster();
        }
        return Forecasters.optional(forecaster);
    }

    private static List<Shape> numbered(int count, List<Shape> before) {
        int slots = before.isEmpty() ? 1 : before.get(before.size() - 1).slots();
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "n" + number)
                .map(
                        id ->
                                before.stream()
                                        .filter(shape -> shape.id().equals(id))
                                        .findAny()
                                        .orElse(Shape.plain(id, slots)))
                .toList();
    }

    private static int requireCount(int count, String what) throws Failure {
        if (count < 1 || count > MAX_NODES) {
            throw Failure.badInput(what + " must be from 1 to " + MAX_NODES + ", not " + count);
        }
        return count;
    }
}
