/**
 * The Dependable Multiprocessor's Mission Manager: a state machine that turns items and events into
 * runs.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.mission;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
