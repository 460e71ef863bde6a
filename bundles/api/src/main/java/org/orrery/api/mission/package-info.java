/** Endless pipelines: what a mission is made of, and how its items are named. */
@Export
@Version("0.1.0")
@NullMarked
package org.orrery.api.mission;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
