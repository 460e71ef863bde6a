/** What the state machines and their hosts share. */
@NullMarked
@Export
@Version("1.0.0")
package org.orrery.engine;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
