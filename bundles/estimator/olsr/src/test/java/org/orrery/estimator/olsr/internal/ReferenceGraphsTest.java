package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.Before;
import org.junit.Test;

/** Graphs that other programs wrote. */
public class ReferenceGraphsTest {
    private static final int NODES_COLUMN = 5;

    private final Path formats =
            Path.of(System.getProperty("orrery.shared", "")).resolve("data/formats");

    @Before
    public void requireData() {
        assumeTrue(
                "no reference data in " + formats,
                Files.isDirectory(formats) || Boolean.getBoolean("orrery.ci"));
    }

    @Test
    public void eachHasAsManyRoutersAsItListsNodes() throws IOException {
        List<String[]> rows =
                Files.readAllLines(formats.resolve("expected.csv")).stream()
                        .filter(line -> line.startsWith("netjson/"))
                        .map(line -> line.split(","))
                        .toList();

        assertThat(rows).isNotEmpty();
        for (String[] row : rows) {
            assertThat(read(row[0]).routers())
                    .as(row[0])
                    .hasSize(Integer.parseInt(row[NODES_COLUMN]));
        }
    }

    @Test
    public void linksBetweenInterfacesJoinTheirRouters() throws IOException {
        Mesh mesh = read("netjson/olsrd-multiple-interfaces.json");

        assertThat(mesh.routesFrom(mesh.viewpoint()).to("172.31.2.100"))
                .containsExactly("172.31.1.100", "172.31.0.5", "172.31.2.100");
        assertThat(mesh.costs().get("172.31.2.100")).isEqualTo(Map.of("172.31.0.5", 1.0));
    }

    @Test
    public void everyPairWithinEachPieceOfARealMeshGetsARate() throws IOException {
        Mesh mesh = read("netjson/ninux-roma.json");
        SortedMap<String, Station> stations = new TreeMap<>();
        Radio radio = new Radio(1, 1_000, Radio.UNCOUNTED);
        mesh.routers().forEach(router -> stations.put(router, new Station(Set.of(router), radio)));

        assertThat(Bandwidth.links(List.of(mesh), stations, 2)).hasSize(141 * 140 / 2 + 6 * 5 / 2);
    }

    private Mesh read(String file) throws IOException {
        return NetJson.read(Files.readAllBytes(formats.resolve(file))).get(0);
    }
}
