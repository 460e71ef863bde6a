/** What a node offers to the plug-ins that it hosts, as services. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
