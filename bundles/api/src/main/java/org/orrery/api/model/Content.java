package org.orrery.api.model;

/**
 * A tree of files, such as a task's output.
 *
 * @param digest covers the paths, contents and run bits
 * @param bytes the sum of the files' sizes
 */
public record Content(Digest digest, long bytes) {}
