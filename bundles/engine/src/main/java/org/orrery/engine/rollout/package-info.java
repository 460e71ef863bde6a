/** The order in which nodes try an upgrade, and when it is committed. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.rollout;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
