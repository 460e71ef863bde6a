/** Endless pipelines: what a mission is made of, and how its items are named. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.protocol.mission;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
