package org.orrery.estimator.olsr.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** A value in a JSON document that knows its place, such as {@code links[3].cost}. */
record Field(String place, JsonNode value) {
    Field get(String name) {
        return new Field(place.isEmpty() ? name : place + "." + name, value.path(name));
    }

    boolean isPresent() {
        return !value.isMissingNode() && !value.isNull();
    }

    List<Field> items() throws IOException {
        if (!value.isArray()) {
            throw notA("list");
        }
        return IntStream.range(0, value.size())
                .mapToObj(index -> new Field(place + "[" + index + "]", value.get(index)))
                .toList();
    }

    String text() throws IOException {
        if (!value.isTextual() || value.textValue().isBlank()) {
            throw notA("name or address");
        }
        return value.textValue();
    }

    /** For what NetJSON leaves to each program, and so may be anything. */
    String textOr(String otherwise) {
        return value.isTextual() ? value.textValue() : otherwise;
    }

    double amount() throws IOException {
        if (!value.isNumber() || value.doubleValue() < 0) {
            throw notA("number of 0 or more");
        }
        return value.doubleValue();
    }

    IOException fault(String cause) {
        return new IOException(place + ": " + cause);
    }

    private IOException notA(String kind) {
        if (!isPresent()) {
            return fault("it is missing");
        }
        return fault((value.isValueNode() ? value.toString() : "it") + " is not a " + kind);
    }
}
