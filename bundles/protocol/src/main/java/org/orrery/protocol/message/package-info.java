/** What nodes tell each other. Each message is a whole state, and the newest wins. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.protocol.message;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
