/** What nodes journal and pass on, so that any mapper can take up where another left off. */
@NullMarked
@Export
@Version("1.0.0")
package org.orrery.protocol.history;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
