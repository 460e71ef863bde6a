package org.orrery.formats.files.internal.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.orrery.formats.files.BadInput;

/**
 * Parses JSON. A YAML parser would take most of it, but is slower and explains mistakes in YAML's
 * terms.
 */
public final class JsonTree {
    private static final JsonFactory JSON =
            JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    // Python writes NaN, and other tools' files have it in fields that are not
                    // read.
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                    .streamReadConstraints(
                            StreamReadConstraints.builder()
                                    .maxStringLength(Limit.TEXT.most())
                                    .maxNameLength(Limit.TEXT.most())
                                    .maxNumberLength(Limit.TEXT.most())
                                    .build())
                    .build();

    /** The parts of Jackson's messages that speak to programmers, not to the file's author. */
    private static final Pattern ASIDES =
            Pattern.compile(" \\([^(]*\\[Source: .*|: enable `.*|, from `[^`]*`", Pattern.DOTALL);

    private final String file;
    private final JsonParser parser;
    private final Tally tally;

    private JsonTree(String file, JsonParser parser, Tally tally) {
        this.file = file;
        this.tally = tally;
        this.parser = parser;
    }

    /** The document's root, unless it is empty. */
    public static Optional<Value> parse(String file, String text, Tally tally) throws BadInput {
        try (JsonParser parser = JSON.createParser(text)) {
            return new JsonTree(file, parser, tally).document();
        } catch (IOException e) {
            throw new UncheckedIOException("reading a string cannot fail", e);
        }
    }

    private Optional<Value> document() throws BadInput, IOException {
        try {
            if (parser.nextToken() == null) {
                return Optional.empty();
            }
            Value root = value(0);
            if (parser.nextToken() != null) {
                throw here().refusal("not valid JSON: there is more after the end of the document");
            }
            return Optional.of(root);
        } catch (StreamConstraintsException e) {
            throw Tally.tooLong(here());
        } catch (JsonProcessingException e) {
            JsonLocation location =
                    e.getLocation() == null ? parser.currentLocation() : e.getLocation();
            String problem = ASIDES.matcher(e.getOriginalMessage()).replaceAll("");
            throw place(location).refusal("not valid JSON: " + problem);
        }
    }

    private Value value(int depth) throws BadInput, IOException {
        Place place = here();
        Value.requireShallow(depth, place);
        return switch (parser.currentToken()) {
            case START_ARRAY -> sequence(place, depth);
            case START_OBJECT -> mapping(place, depth);
            case VALUE_NULL -> tally.scalar(place, "", true);
            default -> tally.scalar(place, parser.getText(), false);
        };
    }

    private Value sequence(Place place, int depth) throws BadInput, IOException {
        tally.collection(place);
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(depth + 1));
        }
        return new Value.Sequence(place, items);
    }

    private Value mapping(Place place, int depth) throws BadInput, IOException {
        tally.collection(place);
        Value.Mapping mapping = new Value.Mapping(place);
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            Value.Scalar key = tally.scalar(here(), parser.currentName(), false);
            parser.nextToken();
            mapping.add(key, value(depth + 1));
        }
        return mapping;
    }

    private Place here() {
        return place(parser.currentTokenLocation());
    }

    private Place place(JsonLocation location) {
        return new Place(file, location.getLineNr(), location.getColumnNr());
    }
}
