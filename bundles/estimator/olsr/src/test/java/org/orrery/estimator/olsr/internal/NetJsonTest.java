package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.estimator.olsr.internal.Samples.OLSRD2;
import static org.orrery.estimator.olsr.internal.Samples.graph;
import static org.orrery.estimator.olsr.internal.Samples.read;

import java.io.IOException;
import java.util.Map;
import org.junit.Test;

public class NetJsonTest {
    @Test
    public void aCollectionHasAGraphForEachAddressFamily() throws IOException {
        assertThat(read(OLSRD2))
                .extracting(Mesh::viewpoint)
                .containsExactly("id_10.0.0.1", "id_fd00::1");
    }

    @Test
    public void eachWayHasItsOwnCostAndAttachedNetworksAreNoRouters() throws IOException {
        assertThat(read(OLSRD2).get(0).costs())
                .isEqualTo(
                        Map.of(
                                "id_10.0.0.1", Map.of("id_10.0.0.2", 330.0),
                                "id_10.0.0.2", Map.of("id_10.0.0.1", 410.0, "id_10.0.0.3", 500.0),
                                "id_10.0.0.3", Map.of("id_10.0.0.2", 900.0)));
    }

    @Test
    public void theCheapestOfParallelLinksCountsAndALoopDoesNot() throws IOException {
        assertThat(read(graph("a b 5", "a b 3", "a b 4", "b a 9", "a a 1")).get(0).costs())
                .isEqualTo(Map.of("a", Map.of("b", 3.0), "b", Map.of("a", 9.0)));
    }

    @Test
    public void anAddressBelongsToItsRouterOrToThatOfItsNarrowestNetwork() throws IOException {
        Directory ipv4 = read(OLSRD2).get(0).directory();

        assertThat(ipv4.routersServing("10.0.0.2")).containsExactly("id_10.0.0.2");
        assertThat(ipv4.routersServing("id_10.0.0.2")).containsExactly("id_10.0.0.2");
        assertThat(ipv4.routersServing("192.168.3.255")).containsExactly("id_10.0.0.3");
        assertThat(ipv4.routersServing("192.168.4.0")).containsExactly("id_10.0.0.1");
        assertThat(ipv4.routersServing("10.0.0.9")).isEmpty();
        assertThat(ipv4.routersServing("192.168.3.256")).isEmpty();
        assertThat(ipv4.routersServing("c0a8:300::1")).isEmpty();
    }

    @Test
    public void anIpv6AddressMayBeSpeltInAnyWay() throws IOException {
        assertThat(read(OLSRD2).get(1).directory().routersServing("FD00:0:0::000A"))
                .containsExactly("id_fd00::a");
    }

    @Test
    public void aNodeWhoseIdIsAPrefixIsANetwork() throws IOException {
        String document =
                graph("a fd01::/64 1", "fd01::/64 a 1").replace("[]", "[{\"id\": \"fd01::/64\"}]");
        Mesh mesh = read(document).get(0);

        assertThat(mesh.routers()).containsExactly("a");
        assertThat(mesh.directory().routersServing("fd01::7")).containsExactly("a");
    }

    @Test
    public void aLinkToAnAddressThatTwoRoutersClaimIsRefused() {
        String nodes =
                """
                [{"id": "a", "local_addresses": ["10.1.1.1"]},
                 {"id": "b", "local_addresses": ["10.1.1.1"]}]
                """;

        assertRefused(
                graph("c 10.1.1.1 1").replace("[]", nodes),
                "links[0].target: the routers [a, b] all claim 10.1.1.1");
    }

    @Test
    public void aFaultIsNamedWithItsPlace() {
        assertRefused(" \n", "it is empty");
        assertRefused("{\n\"type\": ", "line 2, column 9: not JSON: ");
        assertRefused(graph() + "\n" + graph(), "line 2, column 2: more follows the document");
        assertRefused("[]", "type: it is missing");
        assertRefused(
                "{\"type\": \"NetworkRoutes\"}",
                "there is no NetworkGraph in this document of type 'NetworkRoutes'");
        assertRefused(graph().replace("[]}", "{}}"), "links: it is not a list");
        assertRefused(graph("a b 300", "b c null"), "links[1].cost: it is missing");
        assertRefused(graph("a b 1", "b c -1"), "links[1].cost: -1 is not a number of 0 or more");
        assertRefused(
                OLSRD2.replace("900", "\"slow\""),
                "collection[1].links[3].properties.in_cost: \"slow\" is not a number");
    }

    @Test
    public void theDaemonsRefusalIsPassedOn() {
        assertRefused(
                """
                {"type": "NetworkCollection", "collection": [
                  {"type": "Error", "message": "no such command", "parameter": "grpah"}]}
                """,
                "olsrd2 refuses 'grpah': no such command");
    }

    private static void assertRefused(String document, String message) {
        assertThatIOException().isThrownBy(() -> read(document)).withMessageStartingWith(message);
    }
}
