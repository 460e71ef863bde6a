/** Issues and revokes a cluster's credentials. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.authority;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
