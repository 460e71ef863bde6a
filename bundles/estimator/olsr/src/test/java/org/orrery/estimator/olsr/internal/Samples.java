package org.orrery.estimator.olsr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Topologies and surveys, laid out as olsrd2 and iw lay them out. */
final class Samples {
    /**
     * The view from 10.0.0.1. IPv4 has the chain 1-2-3, with networks attached at both ends, and
     * IPv6 has a fourth router beside the first.
     */
    static final String OLSRD2 =
            """
            {"type": "NetworkCollection", "collection": [
              {"type": "NetworkRoutes", "protocol": "olsrv2", "routes": []},
              {"type": "NetworkGraph", "protocol": "olsrv2", "router_id": "id_10.0.0.1",
               "metric": "ff_dat_metric", "topology_id": "ipv4_0",
               "nodes": [
                {"id": "id_10.0.0.1", "properties": {"router_addr": "10.0.0.1", "type": "local"}},
                {"id": "id_10.0.0.1_192.168.0.0/16",
                 "properties": {"router_addr": "10.0.0.1", "type": "lan"}},
                {"id": "id_10.0.0.2", "properties": {"router_addr": "10.0.0.2", "type": "node"}},
                {"id": "id_10.0.0.2_0.0.0.0/0",
                 "properties": {"router_addr": "10.0.0.2", "type": "attached"}},
                {"id": "id_10.0.0.3", "properties": {"router_addr": "10.0.0.3", "type": "node"}},
                {"id": "id_10.0.0.3_192.168.3.0/24",
                 "properties": {"router_addr": "10.0.0.3", "type": "attached"}}],
               "links": [
                {"source": "id_10.0.0.1", "target": "id_10.0.0.2", "cost": 330,
                 "properties": {"in_cost": 410, "outgoing_tree": "true", "type": "local"}},
                {"source": "id_10.0.0.2", "target": "id_10.0.0.1", "cost": 410,
                 "properties": {"in_cost": 330, "outgoing_tree": "false", "type": "node"}},
                {"source": "id_10.0.0.1", "target": "id_10.0.0.1_192.168.0.0/16", "cost": 1,
                 "properties": {"target_addr": "192.168.0.0/16", "hopcount": 2, "type": "lan"}},
                {"source": "id_10.0.0.2", "target": "id_10.0.0.3", "cost": 500,
                 "properties": {"in_cost": 900, "outgoing_tree": "true", "type": "node"}},
                {"source": "id_10.0.0.2", "target": "id_10.0.0.2_0.0.0.0/0", "cost": 1,
                 "properties": {"target_addr": "0.0.0.0/0", "type": "attached"}},
                {"source": "id_10.0.0.3", "target": "id_10.0.0.3_192.168.3.0/24", "cost": 1,
                 "properties": {"target_addr": "192.168.3.0/24", "type": "attached"}}]},
              {"type": "NetworkGraph", "protocol": "olsrv2", "router_id": "id_fd00::1",
               "metric": "ff_dat_metric", "topology_id": "ipv6_0",
               "nodes": [
                {"id": "id_fd00::1", "properties": {"router_addr": "fd00::1", "type": "local"}},
                {"id": "id_fd00::a", "properties": {"router_addr": "fd00::a", "type": "node"}}],
               "links": [
                {"source": "id_fd00::1", "target": "id_fd00::a", "cost": 330,
                 "properties": {"in_cost": 330, "outgoing_tree": "true", "type": "local"}}]}]}
            """;

    private Samples() {}

    static List<Mesh> read(String document) throws IOException {
        return NetJson.read(document.getBytes(UTF_8));
    }

    /** A graph whose links are each given as {@code SOURCE TARGET COST}. */
    static String graph(String... links) {
        return Arrays.stream(links)
                .map(link -> (Object[]) link.split(" "))
                .map("{\"source\": \"%s\", \"target\": \"%s\", \"cost\": %s}"::formatted)
                .collect(
                        Collectors.joining(
                                ", ",
                                "{\"type\": \"NetworkGraph\", \"nodes\": [], \"links\": [",
                                "]}"));
    }

    /** A dump of three channels, of which the second is in use. */
    static String survey(long activeMillis, long busyMillis) {
        return """
        Survey data from mesh0
        \tfrequency:\t\t\t2412 MHz
        \tchannel active time:\t\t90 ms
        \tchannel busy time:\t\t80 ms
        Survey data from mesh0
        \tfrequency:\t\t\t2437 MHz [in use]
        \tnoise:\t\t\t\t-92 dBm
        \tchannel active time:\t\t%d ms
        \tchannel busy time:\t\t%d ms
        \textension channel busy time:\t7 ms
        \tchannel receive time:\t\t30 ms
        \tchannel transmit time:\t\t12 ms
        Survey data from mesh0
        \tfrequency:\t\t\t2462 MHz
        """
                .formatted(activeMillis, busyMillis);
    }
}
