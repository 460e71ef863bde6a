package org.orrery.estimator.olsr.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the graphs in a NetJSON document: a NetworkGraph, or a NetworkCollection. */
final class NetJson {
    private static final ObjectMapper JSON = new ObjectMapper();

    private NetJson() {}

    /** The graphs, of which there is at least one, in the document's order. */
    static List<Mesh> read(byte[] document) throws IOException {
        List<Mesh> meshes = new ArrayList<>();
        Field root = new Field("", parse(document));
        collect(root, meshes);
        if (meshes.isEmpty()) {
            throw new IOException(
                    "there is no NetworkGraph in this document of type '%s'"
                            .formatted(root.get("type").text()));
        }
        return List.copyOf(meshes);
    }

    private static JsonNode parse(byte[] document) throws IOException {
        try (JsonParser parser = JSON.createParser(document)) {
            try {
                JsonNode root = JSON.readTree(parser);
                if (root == null) {
                    throw new IOException("it is empty");
                }
                // In a file that is appended to, the first document is the most out of date.
                if (parser.nextToken() != null) {
                    throw new IOException(place(parser) + ": more follows the document");
                }
                return root;
            } catch (JsonProcessingException e) {
                throw new IOException(place(parser) + ": not JSON: " + e.getOriginalMessage(), e);
            }
        }
    }

    private static String place(JsonParser parser) {
        JsonLocation location = parser.currentLocation();
        return "line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static void collect(Field object, List<Mesh> meshes) throws IOException {
        String type = object.get("type").text();
        if (type.equals("NetworkGraph")) {
            meshes.add(GraphReader.read(object));
        } else if (type.equals("NetworkCollection")) {
            for (Field member : object.get("collection").items()) {
                collect(member, meshes);
            }
        } else if (type.equals("Error")) {
            throw new IOException(
                    "olsrd2 refuses '%s': %s"
                            .formatted(
                                    object.get("parameter").textOr(""),
                                    object.get("message").textOr("")));
        }
    }
}
