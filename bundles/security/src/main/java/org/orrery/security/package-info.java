/** How the members of a cluster know each other. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.security;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
