/** The extension point for schedulers. Times are seconds after the snapshot was taken. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.plan;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
