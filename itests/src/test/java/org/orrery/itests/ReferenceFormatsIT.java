package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Other tools' files, as their makers published them. */
public class ReferenceFormatsIT {
    @Rule public final User user = new User();

    private Path formats;

    @Before
    public void findThem() {
        formats = Checkout.shared("data/formats");
    }

    private String file(String name) {
        return formats.resolve(name).toString();
    }

    @Test
    public void checkAgreesWithEveryRowAlsoAfterConverting() throws Exception {
        List<String> lines = Files.readAllLines(formats.resolve("expected.csv"));
        List<String> columns = List.of(lines.get(0).split(",", -1));
        assertThat(lines).hasSizeGreaterThan(1);
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            JsonNode read = user.call("check", file(cells[0]), "--json").expect(0).json();
            user.call("convert", file(cells[0]), "--out", "own.yaml").expect(0);
            JsonNode converted = user.call("check", "own.yaml", "--json").expect(0).json();
            for (int cell = columns.indexOf("tasks"); cell < cells.length; cell++) {
                String key = columns.get(cell);
                if (!cells[cell].isEmpty()) {
                    assertThat(read.get(key).asDouble())
                            .as("%s of %s", key, cells[0])
                            .isCloseTo(Double.parseDouble(cells[cell]), within(0.001));
                    // A pair that was listed both ways has one link now.
                    assertThat(key.equals("links") || converted.get(key).equals(read.get(key)))
                            .as("%s of %s, converted", key, cells[0])
                            .isTrue();
                }
            }
        }
    }

    @Test
    public void aRecordIsPlannedOnTheLargestPieceOfARealMesh() throws Exception {
        User.Result planned =
                user.call(
                                "plan",
                                file("wfformat/montage.json"),
                                "--network",
                                file("netjson/ninux-roma.json"),
                                "--scheduler",
                                "heft",
                                "--json")
                        .expect(0);

        assertThat(planned.json().get("tasks")).hasSize(58);
        assertThat(planned.err()).contains("only the largest is used, with 141 of its 147 nodes");
    }

    @Test
    public void jupitersGraphIsSimulatedOnAMesh() throws Exception {
        JsonNode run =
                user.call(
                                "simulate",
                                file("jupiter/count.configuration.txt"),
                                "--network",
                                file("netjson/olsrd-multiple-interfaces.json"),
                                "--json")
                        .expect(0)
                        .json();

        // Three tasks in a row, of a second each.
        assertThat(run.get("makespan").asDouble()).isBetween(3.0, 3.5);
    }
}
