/** From profiles and vitals to the questions that estimators are asked. */
@Export
@Version("0.1.0")
@NullMarked
package org.orrery.planning.estimate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
