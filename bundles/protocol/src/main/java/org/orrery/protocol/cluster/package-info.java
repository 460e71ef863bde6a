/** What users can ask of a cluster, and what they are shown. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.protocol.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
