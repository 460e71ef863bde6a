package org.orrery.web.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.host.Badge;
import org.orrery.dashboard.Chart;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.protocol.cluster.Checkup;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.Glance;

/** Holds the description to the code. ApiIT holds it to a cluster's real answers. */
public class OpenApiTest {
    private static final Path FILE =
            Path.of("src/main/resources/org/orrery/web/internal/openapi.yaml");
    private static final String SCHEMAS = "\n  schemas:\n";

    @Test
    public void itIsValidAndHasJustTheRoutesThatAreServed() throws Exception {
        SwaggerParseResult parsed = new OpenAPIV3Parser().readContents(rewritten());
        List<String> described = new ArrayList<>();
        parsed.getOpenAPI()
                .getPaths()
                .forEach(
                        (path, item) ->
                                item.readOperationsMap()
                                        .keySet()
                                        .forEach(method -> described.add(method + " " + path)));

        assertThat(parsed.getMessages()).isEmpty();
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(
                        new Routes(null, null, null, null)
                                .all().stream()
                                        .map(Route::operation)
                                        .filter(operation -> !operation.matches("GET /(ui.*)?"))
                                        .toList());
    }

    @Test
    public void itsSchemasAreThoseOfTheBodies() throws Exception {
        if (Boolean.getBoolean("orrery.rewrite")) {
            Files.writeString(FILE, rewritten());
        }
        assertThat(Files.readString(FILE))
                .as("run with -Dorrery.rewrite=true to bring it up to date")
                .isEqualTo(rewritten());
    }

    private static String rewritten() throws Exception {
        BodySchemas schemas = new BodySchemas();
        Stream.concat(
                        Stream.of(ApiBodies.class.getClasses()),
                        Stream.of(
                                ClusterView.class,
                                EventLog.class,
                                Glance.class,
                                Chart.class,
                                Checkup.class,
                                Badge.class,
                                ProfileFile.Contents.class,
                                Class.forName("org.orrery.formats.wire.JobCodec$Document")))
                .forEach(schemas::add);
        String text = Files.readString(FILE);
        return text.substring(0, text.indexOf(SCHEMAS)) + SCHEMAS + schemas.yaml();
    }
}
