package org.orrery.protocol.cluster;

import org.orrery.api.model.Digest;

/**
 * One file among a job's results.
 *
 * @param path within its task's output
 * @param sha256 of its bytes
 * @param output the digest of that whole output
 */
public record ResultFile(String task, String path, long bytes, Digest sha256, Digest output) {}
