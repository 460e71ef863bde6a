package org.orrery.commands.internal.local;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.orrery.api.model.Device;
import org.orrery.protocol.model.UnknownFormat;

/** What the shipped settings leave to each node: the content of its {@code node.properties}. */
final class NodeProperties {
    /**
     * That of the layout of a node's folder, but for its state. {@code bin/orrery-node} refuses any
     * other.
     */
    private static final int FORMAT = 1;

    private static final String FORMAT_KEY = "orrery.format";

    private NodeProperties() {}

    /** Refuses to have the file of a later version's node written over. */
    static void requireKnown(Path file) throws IOException {
        if (Files.exists(file)) {
            Properties found = new Properties();
            try (InputStream in = Files.newInputStream(file)) {
                found.load(in);
            }
            String format = found.getProperty(FORMAT_KEY, "");
            // A power cut may have left less than was written, and that is written anew.
            if (!format.isEmpty() && !format.equals(Integer.toString(FORMAT))) {
                throw new UnknownFormat(file.resolveSibling(""), format, FORMAT);
            }
        }
    }

    static Properties of(Roster roster, Roster.Entry node) {
        Shape shape = node.shape();
        Properties properties = new Properties();
        properties.setProperty(FORMAT_KEY, Integer.toString(FORMAT));
        properties.setProperty("orrery.candidate", Boolean.toString(node.isCandidate()));
        properties.setProperty("orrery.listen", roster.deployed() ? "0.0.0.0" : Roster.LOOPBACK);
        properties.setProperty("orrery.addresses", String.join(",", node.hosts()));
        properties.setProperty("orrery.findsAddresses", Boolean.toString(roster.deployed()));
        properties.setProperty("orrery.http.port", Integer.toString(node.port()));
        properties.setProperty("orrery.slots", Integer.toString(shape.slots()));
        properties.setProperty("orrery.speed", Double.toString(shape.speed()));
        properties.setProperty("orrery.labels", String.join(",", shape.labels()));
        properties.setProperty(
                "orrery.links",
                shape.links().entrySet().stream()
                        .map(link -> link.getKey() + "=" + link.getValue())
                        .collect(Collectors.joining(",")));
        properties.setProperty(
                "orrery.devices",
                shape.devices().entrySet().stream()
                        .filter(kind -> !kind.getKey().equals(Device.FPGA))
                        .map(kind -> kind.getKey() + "=" + kind.getValue())
                        .collect(Collectors.joining(",")));
        if (shape.memoryBytes() != null) {
            properties.setProperty("orrery.memory", shape.memoryBytes().toString());
        }
        StringJoiner features = new StringJoiner(",");
        if (node.brokerPort() > 0) {
            properties.setProperty("orrery.broker.port", Integer.toString(node.brokerPort()));
            features.add("orrery-broker");
        }
        if (node.consolePort() > 0) {
            properties.setProperty("orrery.console.port", Integer.toString(node.consolePort()));
        }
        if (node.hasConsoleAtBoot()) {
            features.add("orrery-console");
        }
        if (shape.boards() > 0) {
            properties.setProperty("orrery.boards", Integer.toString(shape.boards()));
            features.add("orrery-adapter-icarus");
        }
        if (shape.forecaster() != null) {
            features.add("orrery-estimator-" + shape.forecaster());
        }
        properties.setProperty("orrery.features", features.toString());
        return properties;
    }
}
