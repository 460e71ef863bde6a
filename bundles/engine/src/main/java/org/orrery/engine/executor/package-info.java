/** The executor: a state machine that runs one node's part of the map. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.executor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
