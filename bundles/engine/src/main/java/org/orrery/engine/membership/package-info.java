/** Who is there and who leads: failure detection, and each node's choice of a mapper. */
@NullMarked
@Export
@Version("1.0.0")
package org.orrery.engine.membership;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
