package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * An edge of a job's graph, seen from the task that reads it.
 *
 * @param from the id of the predecessor
 * @param file the one file or folder of its output that is read, or null for all of it
 * @param bytes a guess at the size, for use until the output exists
 */
public record Input(String from, @Nullable String file, long bytes) {}
