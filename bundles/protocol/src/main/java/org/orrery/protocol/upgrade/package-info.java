/** What a node offers the bundle that upgrades it. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.protocol.upgrade;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
