/** Runs a job or a mission on the engine that ships, in virtual time. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.simulator;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
