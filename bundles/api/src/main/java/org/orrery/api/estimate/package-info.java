/** The extension points for estimators, which the host asks before each round of planning. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.estimate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
