/** What schedulers and the mapper share: costs, timelines and the feasibility rule. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.planning;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
