/**
 * Runs attempts as local processes on Linux.
 *
 * <p>A small shell, the <em>supervisor</em>, starts each program in a new session, keeps its logs
 * and records its exit status. Every process of the attempt inherits a <em>mark</em> that follows
 * from the attempt's folder, by which a <em>sweep</em> finds and ends it. A <em>wrapper</em> may
 * stand between the supervisor and the program.
 */
@NullMarked
package org.orrery.adapter.process.internal;

import org.jspecify.annotations.NullMarked;
