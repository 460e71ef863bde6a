/** The extension points that carry messages and files between nodes. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.transport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
