package org.orrery.formats.files.internal.syntax;

import java.util.Map;

/** Where a file's tasks or nodes were written, for errors that are found after it was read. */
public record Places(Place start, Map<String, Place> byId) {
    /** The place of {@code id}, or the start of the file if it holds no such id. */
    public Place of(String id) {
        return byId.getOrDefault(id, start);
    }
}
