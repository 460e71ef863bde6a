package org.orrery.formats.files;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.orrery.formats.wire.Json;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The JSON Schemas of users' files. They are for editors: the readers do not use them. */
public final class Schemas {
    /** The kinds of file that have one. */
    public static final List<String> KINDS = List.of("job", "network", "mission");

    private Schemas() {}

    /** One kind's, as a document that refers to no other. */
    public static String of(String kind) throws BadInput, IOException {
        if (!KINDS.contains(kind)) {
            throw new BadInput(
                    "there is no schema '"
                            + kind
                            + "'; the schemas are "
                            + String.join(", ", KINDS));
        }
        ObjectNode definitions;
        try (InputStream yaml = requireNonNull(Schemas.class.getResourceAsStream("schemas.yaml"))) {
            definitions =
                    new ObjectMapper()
                            .valueToTree(
                                    new Load(LoadSettings.builder().build())
                                            .loadFromInputStream(yaml));
        }
        ObjectNode schema =
                definitions.objectNode().put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.setAll((ObjectNode) definitions.get(kind));
        ObjectNode used = definitions.objectNode();
        include(schema, definitions, used);
        return Json.pretty(schema.set("definitions", used));
    }

    private static void include(JsonNode part, ObjectNode definitions, ObjectNode used) {
        for (String reference : part.findValuesAsText("$ref")) {
            String name = reference.substring(reference.lastIndexOf('/') + 1);
            if (used.putIfAbsent(name, definitions.get(name)) == null) {
                include(definitions.get(name), definitions, used);
            }
        }
    }
}
